#include <doctest/doctest.h>
#include <heartloop/core/error.h>
#include <heartloop/draw/renderer.h>

#include "draw/dice.h"

using namespace heartloop;
using namespace heartloop::test;

namespace {

constexpr Size oddSize{333, 270};

/// Each part of the picture has a seed, so a test can change one at a time.
Canvas patchwork(std::span<const unsigned> seeds) {
  Canvas canvas(oddSize);
  canvas.setBackground(seeds[0] % 3 == 0 ? colors::transparent : hsv(float(seeds[0]), 1, 1));
  for (const unsigned seed : seeds) {
    Dice dice(seed);
    const Effects effects{.hue = seed % 7 == 0 ? float(seed) : 0, .glow = seed % 5 == 0 ? 0.1F : 0};
    canvas.group(effects, [&] { dice.scribble(canvas, int(seed % 3)); });
  }
  return canvas;
}

}  // namespace

TEST_CASE("two buffers, redrawn and sent only where they changed, show what a full redraw shows") {
  Dice dice(5);
  std::vector<unsigned> seeds{1, 2, 4, 5, 7, 8};
  Renderer renderer;
  Framebuffer buffers[] = {Framebuffer(oddSize), Framebuffer(oddSize)};
  TileRecord records[2];
  Framebuffer screen(oddSize);
  for (int frame = 0; frame < 120; ++frame) {
    seeds[dice.below(6)] = dice.below(1000);
    if (frame % 9 == 0) std::swap(seeds[2], seeds[3]);
    const Canvas canvas = patchwork(seeds);
    const int back = frame % 2;
    renderer.render(canvas, buffers[back], records[back]);
    for (const Rect changed : damage(records[1 - back], records[back])) screen.copy(buffers[back], changed);

    const Framebuffer expected = render(canvas);
    REQUIRE(buffers[back] == expected);
    REQUIRE(screen == expected);
  }
}

TEST_CASE("only the tiles that a moving edge crosses are damaged") {
  Renderer renderer;
  const auto recordOf = [&](float radius) {
    Canvas canvas({1280, 1280});
    canvas.fill(rectPath({2, 2}), LinearGradient{{-1, 0}, {1, 0}, {colors::black, colors::white}});
    canvas.fill(circlePath(radius), colors::red);
    Framebuffer frame(canvas.size());
    TileRecord record;
    renderer.render(canvas, frame, record);
    return record;
  };
  CHECK(damage(recordOf(0.8F), recordOf(0.8F)).empty());
  std::int64_t area = 0;
  for (const Rect changed : damage(recordOf(0.8F), recordOf(0.81F))) area += changed.size().area();
  CHECK(area < 1280 * 1280 / 10);
}

TEST_CASE("the bytes do not depend on the number of threads") {
  const std::vector<unsigned> seeds{11, 14, 20, 35, 41, 50, 62};
  std::vector<Framebuffer> frames;
  for (const int threads : {1, 2, 7}) withThreads(threads, [&] { frames.push_back(render(patchwork(seeds))); });
  CHECK(frames[0] == frames[1]);
  CHECK(frames[0] == frames[2]);
}

TEST_CASE("a cancelled frame leaves a record that the next frame can trust") {
  const std::vector<unsigned> first{1, 2, 8};
  const std::vector<unsigned> second{4, 11, 17};
  std::stop_source stop;
  stop.request_stop();
  Renderer renderer;
  Framebuffer frame(oddSize);
  TileRecord record;
  renderer.render(patchwork(first), frame, record);
  CHECK_THROWS_AS(renderer.render(patchwork(second), frame, record, {stop.get_token()}), Cancelled);
  renderer.render(patchwork(first), frame, record);
  CHECK(frame == render(patchwork(first)));
}

TEST_CASE("borrowed memory is written only inside the picture") {
  constexpr Pixel guard = 0x12345678;
  constexpr int stride = oddSize.width + 3;
  std::vector<Pixel> memory(stride * oddSize.height, guard);
  Framebuffer frame(memory.data() + 1, oddSize, stride);
  TileRecord record;
  const Canvas canvas = patchwork(std::vector<unsigned>{1, 2, 5, 8});
  Renderer().render(canvas, frame, record);
  CHECK(frame == render(canvas));
  CHECK(std::ranges::count(memory, guard) == 3 * oddSize.height);
}
