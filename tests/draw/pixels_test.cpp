#include <doctest/doctest.h>
#include <heartloop/draw/pixels.h>
#include <heartloop/draw/renderer.h>

#include <climits>
#include <utility>

#include "draw/dice.h"
#include "support/pixels.h"

using namespace heartloop;
using namespace heartloop::test;

namespace {

/// Whether a flood from one pixel, which cannot pass ink or step diagonally, gets to the picture's edge.
bool floodEscapes(Framebuffer frame, glm::ivec2 start) {
  for (std::vector pending{start}; !pending.empty();) {
    const glm::ivec2 at = pending.back();
    pending.pop_back();
    if (!frame.bounds().contains(at.x, at.y)) return true;
    if (std::exchange(frame.row(at.y)[at.x], 1) != 0) continue;
    pending.insert(pending.end(), {{at.x - 1, at.y}, {at.x + 1, at.y}, {at.x, at.y - 1}, {at.x, at.y + 1}});
  }
  return false;
}

}  // namespace

TEST_CASE("drawPixel blends inside the picture and ignores the outside") {
  Framebuffer frame({3, 2});
  for (const int x : {INT_MIN, -1, 3, INT_MAX}) drawPixel(frame, x, 0, colors::red);
  for (const int y : {INT_MIN, -1, 2, INT_MAX}) drawPixel(frame, 0, y, colors::red);
  CHECK(inkBounds(frame).empty());
  drawPixel(frame, 2, 1, colors::black);
  drawPixel(frame, 2, 1, colors::white.withAlpha(0.5F));
  CHECK(frame.row(1)[2] == 0xff808080);
}

TEST_CASE("a DDA line has one pixel a step, within half a pixel of the true line") {
  Dice dice(6);
  for (int round = 0; round < 200; ++round) {
    const glm::ivec2 a{dice.below(50), dice.below(50)};
    const glm::ivec2 b{dice.below(50), dice.below(50)};
    Framebuffer frame({50, 50});
    drawLine(frame, a.x, a.y, b.x, b.y, colors::white);
    const int steps = std::max(std::abs(b.x - a.x), std::abs(b.y - a.y));
    CHECK(coveredArea(frame) == steps + 1);
    CHECK((frame.row(a.y)[a.x] & frame.row(b.y)[b.x]) == 0xffffffff);
    float furthest = 0;
    for (int i = 0; i < 50 * 50; ++i) {
      if (frame.row(i / 50)[i % 50] != 0)
        furthest = std::max(furthest, std::abs(cross(b - a, glm::ivec2(i % 50, i / 50) - a)));
    }
    CHECK(2 * furthest <= steps);

    // The canvas draws the same line, from either end.
    Canvas canvas(frame.size());
    canvas.hairline(Vec2(b) + 0.5F, Vec2(a) + 0.5F, colors::white, canvas.toPixels().inverse());
    CHECK(render(canvas) == frame);
  }
}

TEST_CASE("clipping a line changes none of its pixels") {
  Framebuffer whole({300, 300});
  Framebuffer part({100, 100});
  drawLine(whole, 3, 40, 290, 251, colors::white);
  drawLine(part, -97, -60, 190, 151, colors::white);
  CHECK(part == whole.view({100, 100, 200, 200}));

  part.clear(colors::transparent);
  drawLine(part, INT_MIN, INT_MIN, INT_MAX, INT_MAX, colors::white);
  CHECK(coveredArea(part) == 100);
}

TEST_CASE("a heart's outline has no gap, and its fill no hole, at any size or stretch") {
  for (const Vec2 scale : {Vec2(2, 2), Vec2(9, 300), Vec2(400, 7), Vec2(150, 150), Vec2(37.5, 81.2)}) {
    const glm::ivec2 center(scale * 1.1F + 3.0F);
    Framebuffer outline({2 * center.x, 2 * center.y});
    drawHeart(outline, center, scale, colors::white);
    CHECK_FALSE(floodEscapes(outline.clone(), center));
    CHECK(inkBounds(outline).bottom - 1 == doctest::Approx(center.y + scale.y * 17 / 16).epsilon(0.03));

    Framebuffer filled(outline.size());
    fillHeart(filled, center, scale, colors::white);
    CHECK(coveredArea(filled) == doctest::Approx(180 * pi * scale.x * scale.y / 256).epsilon(0.01));
  }
}

TEST_CASE("fillHeart draws over what is there, and clips") {
  Framebuffer frame({50, 50});
  frame.clear(Color{0, 0, 1});
  fillHeart(frame, {0, 20}, {40, 40}, colors::red.withAlpha(0.5F));
  fillHeart(frame, {-500, 20}, {40, 40}, colors::white);
  CHECK(pixelDistance(frame.row(20)[5], 0xff80007f) <= 1);
  CHECK(frame.row(49)[38] == 0xff0000ff);
}
