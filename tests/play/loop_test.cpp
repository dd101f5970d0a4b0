#include <doctest/doctest.h>
#include <heartloop/play/play.h>

using namespace heartloop;

TEST_CASE("a loop that cannot be played is refused before any window opens") {
  const auto blank = [](Canvas&, double) {};
  CHECK_THROWS_AS(play(Animation{blank, Seconds{0}}), UsageError);
  CHECK_THROWS_AS(play(Animation{blank, Seconds{1}, {0, 480}}), UsageError);
  CHECK_THROWS_AS(play(Animation{blank}, {.fps = 1e12}), UsageError);
  CHECK_THROWS_AS(play(Animation{blank}, {.pausedAt = -1}), UsageError);
}
