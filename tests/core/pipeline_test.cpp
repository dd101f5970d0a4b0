#include "core/pipeline.h"

#include <doctest/doctest.h>
#include <heartloop/core/error.h>
#include <heartloop/core/parallel.h>

#include <atomic>
#include <numeric>
#include <thread>
#include <vector>

#include "core/clocks.h"

using namespace heartloop;

using enum PipelineStep::Order;

TEST_CASE("a pipeline runs its steps in turn where asked, and never starts more than its window ahead") {
  std::vector<int> inOrder(300);
  std::iota(inOrder.begin(), inOrder.end(), 0);
  for (const int window : {1, 3, 8}) {
    std::vector<int> slots(window);
    std::vector<int> seen;
    std::vector<int> taken;
    const std::vector<PipelineStep> steps{{anyOrder, [&](int index) { slots[index % window] = index; }},
                                          {inTurn, [&](int index) { seen.push_back(slots[index % window]); }},
                                          {anyOrder, [&](int index) { slots[index % window] *= -1; }},
                                          {inTurn, [&](int index) { taken.push_back(-slots[index % window]); }}};
    withThreads(4, [&] { runPipeline(300, window, steps); });
    CHECK(seen == inOrder);
    CHECK(taken == inOrder);
  }
}

TEST_CASE("slow steps get all the threads") {
  std::atomic<int> arrived = 0;
  std::atomic<int> met = 0;
  const auto meet = [&](int) {
    ++arrived;
    const auto start = threadTime();
    while (arrived < 4 && (threadTime() - start).count() < 5) std::this_thread::yield();
    met += int(arrived == 4);
  };
  withThreads(4, [&] { runPipeline(4, 4, {{anyOrder, meet}, {inTurn, [](int) {}}}); });
  CHECK(met == 4);
}

TEST_CASE("an exception in any step of a pipeline reaches the caller") {
  const auto passes = [](int) {};
  const auto fails = [](int index) {
    if (index == 17) throw Error("seventeen");
  };
  const auto attempt = [](const std::vector<PipelineStep>& steps) {
    withThreads(3, [&] { runPipeline(100, 4, steps); });
  };
  CHECK_THROWS_WITH_AS(attempt({{anyOrder, fails}, {inTurn, passes}}), "seventeen", Error);
  CHECK_THROWS_WITH_AS(attempt({{anyOrder, passes}, {inTurn, fails}}), "seventeen", Error);
}
