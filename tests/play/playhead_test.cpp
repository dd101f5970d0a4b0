#include "play/window/playhead.h"

#include <doctest/doctest.h>

#include <random>

namespace heartloop::test {
namespace {

Instant secondsIn(double seconds) { return Instant(std::chrono::duration_cast<Instant::duration>(Seconds{seconds})); }

}  // namespace

TEST_CASE("at the display's rate each refresh brings the next frame, whatever the phase and the jitter") {
  std::mt19937 random(2);
  std::uniform_real_distribution<double> jitter(0, 0.006);
  for (int phase = 0; phase < 20; ++phase) {
    Playhead playhead(Seconds{1}, 60);
    playhead.play(secondsIn(0));
    int unevenSteps = 0;
    for (int refresh = 1; refresh < 600; ++refresh) {
      const int before = playhead.frame();
      playhead.tick(secondsIn((refresh + phase / 20.0) / 60 + jitter(random)));
      unevenSteps += int(playhead.frame() != (before + 1) % 60);
    }
    CHECK(unevenSteps <= 1);  // One, to settle into step.
  }
}

TEST_CASE("the playhead keeps to the clock at any frame rate, on the moments i/N") {
  for (const double fps : {1.0, 7.0, 50.0, 144.0}) {
    Playhead playhead(Seconds{3}, fps);
    playhead.play(secondsIn(10));
    for (int refresh = 0; refresh < 3000; refresh += refresh % 100 == 0 ? 17 : 1) {
      playhead.tick(secondsIn(10 + refresh / 60.0));
      REQUIRE(playhead.t() == playhead.frame() / (3 * fps));
      REQUIRE(std::abs(std::remainder(playhead.t() * 3 - refresh / 60.0, 3)) <= 1.001 / fps);
    }
  }
}

TEST_CASE("steps wrap round the loop, and go from between two frames to the neighbour") {
  Playhead playhead(Seconds{1}, 10);
  for (const auto& [from, frames, to] :
       {std::tuple{0.0, -1, 0.9}, {0.9, 1, 0.0}, {0.37, 1, 0.4}, {0.37, -1, 0.3}, {0.99, 1, 0.0}, {0.3, -1, 0.2}}) {
    playhead.pauseAt(from);
    playhead.step(frames);
    CHECK(playhead.t() == to);
  }
}

TEST_CASE("a new duration keeps the place in the loop") {
  Playhead playhead(Seconds{1}, 60);
  playhead.play(secondsIn(0));
  playhead.tick(secondsIn(5.501));
  playhead.setDuration(Seconds{4}, secondsIn(5.501));
  CHECK(playhead.t() == 0.5);
  playhead.tick(secondsIn(6.502));
  CHECK(playhead.t() == 0.75);
}

}  // namespace heartloop::test
