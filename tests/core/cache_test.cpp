#include "core/cache.h"

#include <doctest/doctest.h>
#include <heartloop/core/error.h>
#include <heartloop/core/parallel.h>

#include <atomic>

using namespace heartloop;

TEST_CASE("a cache makes each thing once, forgets the least recently used, and remembers no failure") {
  Cache<int, int> squares(2);
  std::atomic<int> made = 0;
  const auto square = [&](int n) { return *squares.get(n, [&] { return ++made, std::make_shared<int>(n * n); }); };
  withThreads(4, [&] { parallelFor(100, [&](int i) { square(i % 2); }); });
  CHECK(made == 2);
  for (const int n : {0, 3, 0}) CHECK(square(n) == n * n);
  CHECK(made == 3);
  square(1);
  CHECK(made == 4);

  CHECK_THROWS_AS(squares.get(5, []() -> std::shared_ptr<int> { throw Error("no"); }), Error);
  CHECK(square(5) == 25);
}
