/// Loops that run on all cores, and the limits on how much of the processor they use.
#pragma once

#include <functional>
#include <string_view>

namespace heartloop {

/// Calls `body` once for each index from 0 up to `count`, in any order and on any thread. Loops may nest: a thread
/// that waits for an inner loop takes no work from an outer one. An exception ends the loop and reaches the caller.
void parallelFor(int count, const std::function<void(int index)>& body);

/// The same on at most `workers` threads. Calls with one `worker`, which is below that, never overlap, so it can pick
/// a thread's working memory.
void parallelFor(int count, int workers, const std::function<void(int index, int worker)>& body);

/// Runs `work`, whose parallel loops use `count` threads. One thread leaves the others asleep.
void withThreads(int count, const std::function<void()>& work);

/// How many threads a parallel loop would use here.
[[nodiscard]] int threadCount();

enum class Simd { baseline, avx2, best };

/// Keeps every kernel to the instructions of `widest`, for the whole process. Call it while nothing draws.
void limitSimd(Simd widest);

/// The instruction set that kernels run on, such as "AVX2".
[[nodiscard]] std::string_view simdName();

}  // namespace heartloop
