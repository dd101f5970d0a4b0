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
        CHECK(worst < 3);
      });
    }
  }
}

TEST_CASE("a blur within a blur or a glow is the same at the picture's sides as in the middle of a wider one") {
  const auto draw = [](int width, const Effects& outer, const Effects& inner) {
    Canvas canvas({width, 100});
    canvas.group(outer, [&] {
      canvas.group(inner, [&] { canvas.fill(circlePath(0.4F), colors::white, Transform::translation({-1.1F, 0})); });
    });
    return render(canvas);
  };
  for (const auto& [outer, inner] : {std::pair<Effects, Effects>{{.blur = 1}, {.blur = 0.4F}},
                                     {{.glow = 1}, {.glow = 0.2F}},
                                     {{}, {.glow = 1, .blur = 0.3F}}}) {
    CHECK(shareDiffering(draw(100, outer, inner), draw(500, outer, inner).view({200, 0, 300, 100}), 3) == 0);
  }
}

TEST_CASE("a small blur within a wide one adds no ink") {
  const Path dot = circlePath(0.1F).transformed(Transform::translation({0.03F, 0.05F}));
  for (const float radius : {0.3F, 0.6F, 1.0F}) {
    CAPTURE(radius);
    Canvas canvas({200, 200});
    canvas.group({.blur = radius}, [&] { canvas.group({.blur = 0.02F}, [&] { canvas.fill(dot, colors::white); }); });
    CHECK(shareDiffering(render(canvas), grouped({.blur = radius}, dot, colors::white), 3) == 0);
  }
}

TEST_CASE("a narrow blur of anything equals a plain convolution") {
  constexpr Size size{90, 400};  // Tall enough for several of the blur's bands.
  constexpr double deviation = 1.7;
  const auto picture = [&](float blur) {
    Canvas canvas(size);
    Dice dice(5);
    canvas.group({.blur = blur}, [&] {
      canvas.fill(rectPath({1.2F, 7}), colors::red);
      dice.scribble(canvas, 4, 0);
    });
    return render(canvas);
  };
  const Framebuffer sharp = picture(0);
  const auto redAround = [&](int x, int y) {
    double sum = 0;
    for (int j = -8; j <= 8; ++j) {
      for (int i = -8; i <= 8; ++i) {
        sum += (sharp.row(y + j)[x + i] >> 16 & 255) * std::exp(-(i * i + j * j) / (2 * deviation * deviation));
      }
    }
    return sum / (2 * pi * deviation * deviation);
  };
  onEachSimd([&] {
    const Framebuffer soft = picture(4 * deviation / size.width);
    double worst = 0;
    for (int y = 8; y < size.height - 8; ++y) {
      for (int x = 8 + y % 11; x < size.width - 8; x += 11) {
        worst = std::max(worst, std::abs((soft.row(y)[x] >> 16 & 255) - redAround(x, y)));
      }
    }
    CHECK(worst < 1.5);
  });
}

TEST_CASE("strokes, glows and blurs within one another give the same bytes on any number of threads") {
  const auto picture = [](int threads) {
    Canvas canvas({400, 300});
    Dice dice(9);
    const std::function<void(int)> nest = [&](int depth) {
      for (int i = 0; i < 4; ++i) {
        const auto sometimes = [&](float most) { return dice.below(2) == 0 ? dice.between(0, most) : 0; };
        const Effects effects{.opacity = 1 - sometimes(0.5F), .glow = sometimes(0.2F), .blur = sometimes(0.03F)};
        canvas.group(effects, [&] { depth > 0 ? nest(depth - 1) : dice.scribble(canvas, 2, 1); });
      }
    };
    Framebuffer frame;
    withThreads(threads, [&] {
      nest(1);
      frame = render(canvas);
    });
    return frame;
  };
  CHECK(picture(1) == picture(4));
}

TEST_CASE("a group whose children fail leaves nothing behind") {
  Canvas canvas({50, 50});
  const auto failing = [&] {
    canvas.stroke(circlePath(0.5F), colors::red, 0.2F);
    throw Error("no");
  };
  CHECK_THROWS_AS(canvas.group({.glow = 0.1F}, failing), Error);
  CHECK(render(canvas) == Framebuffer({50, 50}));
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

TEST_CASE("a turned picture shows each pixel in its turned place, however narrow it is") {
  for (const Size size : {Size{1, 1}, Size{1, 9}, Size{9, 1}, Size{37, 70}}) {
    Dice dice(6);
    std::vector<Pixel> pixels(size.area());
    Framebuffer turned({size.height, size.width});
    for (int i = 0; i < size.area(); ++i) {
      pixels[i] = turned.row(size.width - 1 - i % size.width)[i / size.width] = toPixel(dice.color());
    }
    const auto picture = std::make_shared<Picture>(Framebuffer(pixels.data(), size, size.width));
    Canvas canvas(turned.size());
    canvas.picture(picture, Transform::scaling(2.0F * canvas.corner()) * Transform::rotation(90));
    onEachSimd([&] { CHECK(shareDiffering(render(canvas), turned, 1) == 0); });
  }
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
