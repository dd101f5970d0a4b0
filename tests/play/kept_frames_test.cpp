#include <doctest/doctest.h>

#include <random>
#include <set>

#include "play/reel.h"

namespace heartloop::test {
namespace {

void fillWithNoise(Framebuffer frame, std::mt19937& random) {
  for (int y = 0; y < frame.height(); ++y) std::ranges::generate(frame.row(y), std::ref(random));
}

std::shared_ptr<const KeptFrame> tinyKeptFrame() { return std::make_shared<KeptFrame>(Framebuffer({8, 8}), nullptr); }

/// Plays a loop of 120 frames, each of which takes `refreshesToDraw`, and counts the frames shown in each lap.
std::vector<int> framesShownEachLap(FrameStore& store, int refreshesToDraw, int laps) {
  Playhead playhead(Seconds{2}, 60);
  playhead.play({});
  store.add(0, tinyKeptFrame());
  std::vector<int> counts;
  std::optional<double> drawing;
  int doneAt = 0;
  for (int lap = 0, refresh = 0; lap < laps; ++lap) {
    std::set<double> shown;
    for (; refresh < 120 * (lap + 1); ++refresh) {
      playhead.tick(Instant(std::chrono::microseconds(refresh * 16667)));
      if (refresh >= doneAt) {
        if (drawing) store.add(*drawing, tinyKeptFrame());
        drawing = store.mostWanted(playhead, Seconds{refreshesToDraw / 60.0});
        doneAt = drawing ? refresh + refreshesToDraw : refresh;
      }
      shown.insert(store.latest(playhead.t()).t);
    }
    counts.push_back(int(shown.size()));
  }
  return counts;
}

}  // namespace

TEST_CASE("kept frames come back exactly, in any order, and their damage covers what changed") {
  std::mt19937 random(3);
  for (const Size size : {Size{1, 1}, Size{16, 32}, Size{75, 101}}) {
    std::vector<Framebuffer> originals;
    std::vector<KeptFrame> kept;
    Framebuffer picture(size);
    for (int frame = 0; frame < 10; ++frame) {
      const int x = int(random() % size.width);
      const int y = int(random() % size.height);
      fillWithNoise(picture.view(intersect({x, y, x + 9, y + 9}, picture.bounds())), random);
      originals.push_back(picture.clone());
      kept.push_back(KeptFrame(picture, kept.empty() ? nullptr : &kept.back()));
    }
    Framebuffer screen(size);
    TileRecord record;
    for (int turn = 0; turn < 50; ++turn) {
      const std::size_t frame = random() % kept.size();
      const TileRecord shown = record;
      kept[frame].restore(picture, record);
      for (const Rect area : damage(shown, record)) screen.copy(picture, area);
      REQUIRE((picture == originals[frame]));
      REQUIRE((screen == originals[frame]));
    }
  }
}

TEST_CASE("what stands still is kept only once") {
  std::mt19937 random(4);
  Framebuffer picture({320, 320});
  fillWithNoise(picture.view(picture.bounds()), random);
  const KeptFrame first(picture, nullptr);
  fillWithNoise(picture.view({100, 100, 132, 132}), random);
  CHECK(first.bytes() > 320 * 320 * sizeof(Pixel));
  CHECK(KeptFrame(picture, &first).bytes() < first.bytes() / 20);
}

TEST_CASE("each lap shows as many more frames as there was time to draw, until it shows them all") {
  FrameStore store;
  const std::vector<int> shown = framesShownEachLap(store, 10, 12);
  for (int lap = 0; lap < 10; ++lap) CHECK(shown[lap] >= 12 * (lap + 1) - 3);
  CHECK(shown.back() == 120);
}

TEST_CASE("a full store stays within its budget, and play goes on") {
  FrameStore store(30 * tinyKeptFrame()->bytes());
  for (const int shown : framesShownEachLap(store, 2, 5)) CHECK(shown >= 55);
  int held = 0;
  for (int frame = 0; frame < 120; ++frame) held += int(store.has(frame / 120.0));
  CHECK(held == 30 + FrameStore::passingFrames);
}

TEST_CASE("frames are kept only where drawing is slow") {
  Reel reel(nullptr, {640, 480});
  Playhead playhead(Seconds{1}, 60);
  playhead.play({});
  const auto drawTaking = [&](int frames, double seconds) {
    for (int frame = 0; frame < frames; ++frame) reel.learn(reel.shotFor(playhead), {.effort = Seconds{seconds}});
  };
  for (int hiccup = 0; hiccup < 20; ++hiccup) {
    drawTaking(2, 0.03);
    drawTaking(58, 0.001);
  }
  CHECK(!reel.nextToDevelop(playhead));
  drawTaking(10, 0.03);
  CHECK(reel.nextToDevelop(playhead));
}

}  // namespace heartloop::test
