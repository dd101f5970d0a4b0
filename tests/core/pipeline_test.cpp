#include "core/pipeline.h"

#include <doctest/doctest.h>
#include <heartloop/core/error.h>
#include <heartloop/core/parallel.h>

#include <numeric>
#include <vector>

using namespace heartloop;

TEST_CASE("a pipeline takes its work in order, and never makes more than its window ahead") {
  std::vector<int> inOrder(300);
  std::iota(inOrder.begin(), inOrder.end(), 0);
  for (const int window : {1, 3, 8}) {
    std::vector<int> slots(window);
    std::vector<int> taken;
    const auto make = [&](int index) { slots[index % window] = index; };
    withThreads(4, [&] { runPipeline(300, window, make, [&](int index) { taken.push_back(slots[index % window]); }); });
    CHECK(taken == inOrder);
  }
}

TEST_CASE("an exception in either step of a pipeline reaches the caller") {
  const auto passes = [](int) {};
  const auto fails = [](int index) {
    if (index == 17) throw Error("seventeen");
  };
  CHECK_THROWS_WITH_AS(withThreads(3, [&] { runPipeline(100, 4, fails, passes); }), "seventeen", Error);
  CHECK_THROWS_WITH_AS(withThreads(3, [&] { runPipeline(100, 4, passes, fails); }), "seventeen", Error);
}
