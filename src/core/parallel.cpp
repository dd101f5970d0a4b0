#include <heartloop/core/parallel.h>
#include <hwy/targets.h>
#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <atomic>
#include <future>
#include <optional>

namespace heartloop {
namespace {

/// Runs `work` up to `threads` times at once.
void runTogether(int threads, const auto& work) {
#ifdef __SANITIZE_THREAD__
  // ThreadSanitizer cannot see TBB hand work over, and would call every loop a race.
  std::vector<std::future<void>> others;
  for (int i = 1; i < threads; ++i) others.push_back(std::async(std::launch::async, work, i));
  work(0);
  for (auto& other : others) other.get();
#else
  // With a context of its own, a failure in an outer loop cannot end this one silently, half done.
  tbb::task_group_context context(tbb::task_group_context::isolated);
  tbb::this_task_arena::isolate([&] { tbb::parallel_for(0, threads, work, tbb::simple_partitioner(), context); });
#endif
}

}  // namespace

void parallelFor(int count, const std::function<void(int)>& body) {
  parallelFor(count, count, [&](int index, int /*worker*/) { body(index); });
}

void parallelFor(int count, int workers, const std::function<void(int, int)>& body) {
  const int threads = std::min(count, workers) > 1 ? std::min({count, workers, threadCount()}) : 1;
  if (threads == 1) {
    for (int index = 0; index < count; ++index) body(index, 0);
    return;
  }
  // Each thread takes the next index, which balances uneven work.
  std::atomic<int> next = 0;
  runTogether(threads, [&](int worker) {
    try {
      for (int index = next++; index < count; index = next++) body(index, worker);
    } catch (...) {
      next = count;
      throw;
    }
  });
}

void withThreads(int count, const std::function<void()>& work) {
  // TBB starts no more threads than there are cores unless it is told to.
  constexpr auto limit = tbb::global_control::max_allowed_parallelism;
  std::optional<tbb::global_control> raised;
  if (std::size_t(count) > tbb::global_control::active_value(limit)) raised.emplace(limit, count);
  tbb::task_arena(count).execute(work);
}

int threadCount() { return tbb::this_task_arena::max_concurrency(); }

void limitSimd(Simd widest) {
  // Highway gives wider instruction sets lower bits.
  const std::int64_t kept = widest == Simd::baseline ? HWY_STATIC_TARGET : HWY_AVX2;
  hwy::DisableTargets(widest == Simd::best ? 0 : kept - 1);
}

std::string_view simdName() {
  const std::int64_t usable = (hwy::SupportedTargets() & HWY_TARGETS) | HWY_STATIC_TARGET;
  return hwy::TargetName(usable & -usable);
}

}  // namespace heartloop
