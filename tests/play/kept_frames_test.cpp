#include <doctest/doctest.h>

#include <random>
#include <utility>

#include "play/window/reel.h"

namespace heartloop::test {
namespace {

void fillWithNoise(Framebuffer frame, std::mt19937& random) {
  for (int y = 0; y < frame.height(); ++y) std::ranges::generate(frame.row(y), std::ref(random));
}

std::shared_ptr<const KeptFrame> tinyKeptFrame() { return std::make_shared<KeptFrame>(Framebuffer({8, 8}), nullptr); }

/// Plays a loop of 120 frames, `atOnce` of which take `refreshesToDraw`, and counts the frames shown in each lap.
std::vector<int> framesShownEachLap(FrameStore& store, double refreshesToDraw, int laps, int atOnce = 1) {
  constexpr int stepsInRefresh = 10;
  Playhead playhead(Seconds{2}, 60);
  playhead.play({});
  store.add(0, tinyKeptFrame());
  std::vector<int> counts(laps);
  std::vector<double> drawing;
  double doneAt = 0;
  double shown = 0;
  for (int step = 0; step < laps * 120 * stepsInRefresh; ++step) {
    const double refresh = double(step) / stepsInRefresh;
    if (step % stepsInRefresh == 0) playhead.tick(Instant(std::chrono::microseconds(int(refresh) * 16667)));
    if (refresh >= doneAt) {
      for (const double t : drawing) store.add(t, tinyKeptFrame());
      drawing = store.mostWanted(playhead, Seconds{refreshesToDraw / 60}, atOnce);
      doneAt = drawing.empty() ? refresh : refresh + refreshesToDraw;
    }
    const double next = store.latest(playhead.t()).t;
    if (next == shown) continue;
    REQUIRE_MESSAGE(std::remainder(next - std::exchange(shown, next), 1) > 0, "play jumped backwards");
    ++counts[int(refresh) / 120];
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

TEST_CASE("frames that are drawn together are all shown, also once the store is full") {
  for (const std::size_t room : {200, 10}) {
    for (const int atOnce : {2, 4}) {
      FrameStore store(room * tinyKeptFrame()->bytes());
      for (const int shown : framesShownEachLap(store, 8, 3, atOnce)) CHECK(shown >= 0.85 * atOnce * 120 / 8);
    }
  }
}

TEST_CASE("a full store stays within its budget, and play goes on") {
  for (const double refreshesToDraw : {0.3, 0.9, 1.1, 2.0, 2.1, 7.0}) {
    FrameStore store(30 * tinyKeptFrame()->bytes());
    for (const int shown : framesShownEachLap(store, refreshesToDraw, 5)) {
      CHECK(shown >= 0.85 * 120 / std::max(refreshesToDraw, 1.0));
    }
    int held = 0;
    for (int frame = 0; frame < 120; ++frame) held += int(store.has(frame / 120.0));
    CHECK(held == 30 + FrameStore::passingFrames);
  }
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
  CHECK(reel.nextToDevelop(playhead, 4).empty());
  drawTaking(10, 0.03);
  REQUIRE(reel.nextToDevelop(playhead, 4).size() == 1);  // The first is wanted as soon as can be.
  reel.keep(0, tinyKeptFrame(), Seconds{0.03});
  CHECK(reel.nextToDevelop(playhead, 4).size() == 4);
}

}  // namespace heartloop::test
