#include <doctest/doctest.h>
#include <heartloop/core/error.h>
#include <heartloop/draw/animation.h>
#include <heartloop/draw/pixels.h>
#include <heartloop/draw/renderer.h>

#include "draw/dice.h"
#include "support/pixels.h"

using namespace heartloop;
using namespace heartloop::test;

namespace {

/// A shape in a group, on a canvas where a unit is 100 pixels.
Framebuffer grouped(const Effects& effects, const Path& path, Color color) {
  Canvas canvas({200, 200});
  canvas.group(effects, [&] { canvas.fill(path, color); });
  return render(canvas);
}

}  // namespace

TEST_CASE("a glow falls off as a Gaussian of deviation r/2, even from a shape that is out of sight") {
  for (const float radius : {0.03F, 0.1F, 0.5F}) {
    for (const int edge : {100, -2}) {
      const Path wall = rectPath({20, 20}).transformed(Transform::translation({edge / 100.0 - 11, 0}));
      onEachSimd([&] {
        const Framebuffer frame = grouped({.glow = radius}, wall, colors::white);
        double worst = 0;
        for (int x = 0; x < 200; ++x) {
          const double expected = x < edge ? 1 : std::erfc((x + 0.5 - edge) / (50 * radius * std::sqrt(2))) / 2;
          worst = std::max(worst, std::abs((frame.row(3)[x] >> 24) - 255 * expected));
        }
        CHECK(worst < 2.5);
      });
    }
  }
}

TEST_CASE("a blur keeps the amount of ink, and a clip cuts it afterwards") {
  const Path square = rectPath({0.5F, 0.5F});
  CHECK(coveredArea(grouped({.blur = 0.3F}, square, colors::white)) == doctest::Approx(2500).epsilon(0.01));
  const Framebuffer clipped = grouped({.clip = rectPath({0.6F, 0.2F}), .blur = 0.3F}, square, colors::white);
  CHECK(inkBounds(clipped) == Rect{70, 90, 130, 110});
}

TEST_CASE("a glow is cast by what the clip leaves, and fades with the group") {
  const Framebuffer frame =
      grouped({.opacity = 0.5F, .clip = circlePath(0.3F), .glow = 0.1F}, circlePath(1), colors::red);
  CHECK(pixelDistance(frame.row(100)[100], 0x80800000) <= 1);
  CHECK(frame.row(100)[133] != 0);
  CHECK(frame.row(100)[160] == 0);
}

TEST_CASE("a group fades as one picture") {
  Canvas canvas({40, 40});
  canvas.setBackground(colors::black);
  canvas.group({.opacity = 0.5F}, [&] {
    canvas.fill(rectPath({4, 4}), colors::red);
    canvas.fill(rectPath({4, 4}), Color{0, 0, 1});
  });
  CHECK(pixelDistance(render(canvas).row(20)[20], 0xff000080) <= 1);
}

TEST_CASE("hue turns colours as CSS does") {
  const auto turned = [](Color color, float hue) { return grouped({.hue = hue}, circlePath(1), color).row(100)[100]; };
  onEachSimd([&] {
    CHECK(turned(colors::red, 90) == 0xff005b00);
    CHECK(turned(colors::red, 180) == 0xff006d6d);
    CHECK(turned(colors::white, 77) == 0xffffffff);
  });
}

TEST_CASE("groups nest to their limit and no further") {
  Canvas canvas({20, 20});
  const std::function<void(int)> nest = [&](int depth) {
    if (depth == 0) return canvas.fill(rectPath({2, 2}), colors::red);
    canvas.group({.hue = 360}, [&] { nest(depth - 1); });
  };
  CHECK_THROWS_WITH_AS(nest(Canvas::maxGroupDepth + 1), doctest::Contains("nested"), Error);
  nest(Canvas::maxGroupDepth);
  CHECK(render(canvas).row(5)[5] == 0xffff0000);
}

TEST_CASE("a picture drawn small is the mean of its pixels") {
  Framebuffer checks({512, 512});
  for (int y = 0; y < 512; ++y) {
    for (int x = 0; x < 512; ++x) checks.row(y)[x] = (x + y) % 2 == 0 ? 0xffffffff : 0xff000000;
  }
  Canvas canvas({37, 37});
  canvas.picture(std::make_shared<Picture>(std::move(checks)), Transform::scaling(2));
  Framebuffer grey({37, 37});
  grey.clear({0.5F, 0.5F, 0.5F});
  CHECK(shareDiffering(render(canvas), grey, 1) == 0);
}

TEST_CASE("a layer's pixels arrive unchanged at any size") {
  const auto speckle = [](Framebuffer& frame, double) {
    Dice dice(4);
    for (int y = 0; y < frame.height(); ++y) {
      for (Pixel& pixel : frame.row(y)) pixel = toPixel(dice.color());
    }
  };
  for (const Size size : {Size{1, 1}, Size{7, 90}, Size{333, 77}, Size{16001, 3}}) {
    Framebuffer expected(size);
    speckle(expected, 0);
    onEachSimd([&] { CHECK(renderFrame(pixelAnimation(speckle), 0, size) == expected); });
  }
}
