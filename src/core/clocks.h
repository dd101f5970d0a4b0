/// The system's clocks that <chrono> does not have.
#pragma once

#include <chrono>
#include <ctime>

namespace heartloop {

[[nodiscard]] inline std::chrono::duration<double> timeBy(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

/// The processor time of the calling thread, which other programs' work does not lengthen.
[[nodiscard]] inline auto threadTime() { return timeBy(CLOCK_THREAD_CPUTIME_ID); }

/// The same of all the process's threads together.
[[nodiscard]] inline auto processTime() { return timeBy(CLOCK_PROCESS_CPUTIME_ID); }

/// Good to a few milliseconds, and much quicker to read than any other.
[[nodiscard]] inline auto coarseWallTime() { return timeBy(CLOCK_MONOTONIC_COARSE); }

}  // namespace heartloop
