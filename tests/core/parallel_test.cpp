#include <doctest/doctest.h>
#include <heartloop/core/error.h>
#include <heartloop/core/parallel.h>

#include <vector>

using namespace heartloop;

TEST_CASE("nested parallel loops visit each index once") {
  for (const int threads : {1, 2, 5}) {
    std::vector<int> visits(40 * 25);
    withThreads(threads, [&] {
      CHECK(threadCount() == threads);
      parallelFor(40, [&](int i) { parallelFor(25, [&](int j) { ++visits[25 * i + j]; }); });
    });
    CHECK(visits == std::vector(visits.size(), 1));
  }
}

TEST_CASE("each worker of a parallel loop has its working memory to itself") {
  std::vector<int> sums(3);  // Plain integers, which would lose counts if two threads shared one.
  withThreads(5, [&] { parallelFor(50'000, 3, [&](int index, int worker) { sums.at(worker) += index; }); });
  CHECK(sums[0] + sums[1] + sums[2] == 25'000 * 49'999);
}

TEST_CASE("an exception in a parallel loop reaches the caller") {
  const auto body = [](int i) {
    if (i == 17) throw Error("seventeen");
  };
  CHECK_THROWS_WITH_AS(withThreads(3, [&] { parallelFor(100, body); }), "seventeen", Error);
}

TEST_CASE("kernels can be held to narrower vectors") {
  const std::string_view best = simdName();
  limitSimd(Simd::avx2);
  CHECK(simdName() != "AVX3");
  limitSimd(Simd::baseline);
  CHECK_FALSE(simdName().starts_with("AVX"));
  limitSimd(Simd::best);
  CHECK(simdName() == best);
}
