#include "core/pipeline.h"

#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <atomic>
#include <future>
#include <queue>
#include <utility>

#include "core/clocks.h"

namespace heartloop {

#ifndef __SANITIZE_THREAD__

namespace {

/// Returns when the work has `ended`, or once the `started` indices have taken more processor time than quick ones do.
void sleepWhileQuick(const std::atomic<int>& started, const std::shared_future<void>& ended) {
  using namespace std::chrono_literals;
  constexpr auto quick = 8ms;
  constexpr auto patience = 20ms;
  const auto excess = [&] { return processTime() - started.load() * quick; };
  auto least = excess();
  while (ended.wait_for(patience) == std::future_status::timeout) {
    const auto now = excess();
    if (now - least > patience) return;
    least = std::min(least, now);
  }
}

/// TBB's threads spin while they look for work, and a pipeline of quick steps has too little for many. So all but a few
/// get a task that sleeps, until it is woken or the steps prove slow. The caller's own thread may get one too.
class RestingThreads {
 public:
  RestingThreads(const std::atomic<int>& started, int awake) {
    for (int thread = awake; thread < tbb::this_task_arena::max_concurrency(); ++thread) {
      sleepers_.run([&started, ended = ended_] { sleepWhileQuick(started, ended); });
    }
  }

  ~RestingThreads() {
    wake();
    sleepers_.wait();
  }

  void wake() {
    if (!woken_.exchange(true)) end_.set_value();
  }

 private:
  std::atomic<bool> woken_ = false;
  std::promise<void> end_;
  std::shared_future<void> ended_ = end_.get_future();
  tbb::task_group sleepers_;
};

}  // namespace

void runPipeline(int count, int window, const std::vector<PipelineStep>& steps) {
  using Mode = tbb::filter_mode;
  std::atomic<int> started = 0;
  auto chain = tbb::make_filter<void, int>(Mode::serial_in_order, [&](tbb::flow_control& flow) {
    if (started >= count) flow.stop();
    return started++;
  });
  RestingThreads resting(started, count > 1 ? 2 : std::numeric_limits<int>::max());
  for (const PipelineStep& step : steps) {
    const auto run = [&](int index) {
      try {
        step.run(index);
      } catch (...) {
        resting.wake();
        throw;
      }
      return index;
    };
    chain = chain & tbb::make_filter<int, int>(
                        step.order == PipelineStep::inTurn ? Mode::serial_in_order : Mode::parallel, run);
  }
  const auto end = [&](int index) {
    if (index == count - 1) resting.wake();
  };
  tbb::task_group_context context(tbb::task_group_context::isolated);
  tbb::parallel_pipeline(window, chain & tbb::make_filter<int, void>(Mode::parallel, end), context);
}

#else

/// ThreadSanitizer cannot see TBB hand work over, so here each index has a thread of its own.
void runPipeline(int count, int window, const std::vector<PipelineStep>& steps) {
  using Future = std::future<void>;
  using Promise = std::promise<void>;
  using Turns = std::vector<Future>;
  const auto pass = [&](int index, Turns turns, std::vector<Promise> passed) {
    for (std::size_t step = 0; step < steps.size(); ++step) {
      if (steps[step].order == PipelineStep::inTurn && index > 0) turns[step].get();
      steps[step].run(index);
      passed[step].set_value();
    }
  };
  Turns turns;
  std::queue<Future> running;
  for (int started = 0, ended = 0; ended < count; ++ended, running.pop()) {
    while (started < std::min(ended + window, count)) {
      std::vector<Promise> passed(steps.size());
      Turns before = std::exchange(turns, {});
      for (Promise& step : passed) turns.push_back(step.get_future());
      running.push(std::async(std::launch::async, pass, started++, std::move(before), std::move(passed)));
    }
    running.front().get();
  }
}

#endif

}  // namespace heartloop
