/// The pause of a thread that keeps watch.
#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <stop_token>

namespace heartloop {

/// Returns false at once when `finished` is requested.
[[nodiscard]] inline bool sleepUnless(const std::stop_token& finished, std::chrono::milliseconds time) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  return !std::condition_variable_any().wait_for(lock, finished, time, [&] { return finished.stop_requested(); });
}

}  // namespace heartloop
