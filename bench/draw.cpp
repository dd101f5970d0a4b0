/// 2D drawing from C++, beside Cairo. An argument picks the rows whose names hold it.
#include <heartloop/text/text.h>

#include "cairo_peer.h"

using namespace heartloop;
using namespace heartloop::bench;

namespace {

Transform placeOf(const SmallHeart& heart, float scale = 1) {
  return Transform::translation(heart.at) * Transform::scaling(heart.size * scale);
}

std::shared_ptr<const Picture> ripples(Size size) {
  Framebuffer pixels(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) pixels.row(y)[x] = toPixel(hsv(std::hypot(x, 2 * y), 0.6F, 0.9F));
  }
  return std::make_shared<Picture>(std::move(pixels));
}

void drawStrokes(auto& canvas, double t) {
  canvas.setBackground(night);
  for (int i = 0; i < 300; ++i) {
    const SmallHeart heart(i, t);
    canvas.stroke(i % 2 == 0 ? heartPath({1, 1}) : circlePath(1), heart.color, 0.15F, placeOf(heart, 2));
  }
}

void drawGradients(auto& canvas, double t) {
  const Transform turn = Transform::rotation(360 * t);
  canvas.fill(rectPath({4, 2}), LinearGradient{turn({-1, 0}), turn({1, 0}), {night, colors::red, colors::white}});
  for (int i = 0; i < 100; ++i) {
    const SmallHeart heart(i, t);
    canvas.fill(circlePath(1), RadialGradient{{-0.3F, 0.3F}, 1.3F, {colors::white, heart.color}}, placeOf(heart, 2));
  }
}

void drawClips(auto& canvas, double t) {
  canvas.setBackground(night);
  for (int i = 0; i < 100; ++i) {
    const SmallHeart heart(i, t);
    canvas.group({.opacity = 0.8F, .clip = heartPath({1, 1}).transformed(placeOf(heart, 3))}, [&] {
      canvas.fill(rectPath({2, 1.2F}), heart.color.withAlpha(1), placeOf(heart, 3));
      canvas.fill(circlePath(0.8F), heart.color, placeOf(heart, 3));
    });
  }
}

/// Each glyph is drawn as its outline, at a place between pixels, as moving text needs.
void drawText(auto& canvas, double t, const Lettering& line) {
  canvas.setBackground(night);
  for (int row = 0; row < 20; ++row) {
    const Transform place = Transform::translation({0.1 * std::sin(2 * pi * t + row), 0.95 - 0.1 * row});
    for (const Path& glyph : line.glyphs) canvas.fill(glyph, colors::white, place);
  }
}

void drawPicture(auto& canvas, double t, const std::shared_ptr<const Picture>& picture, double degrees) {
  canvas.setBackground(night);
  const auto zoom = float(1.5 + 0.3 * t);
  canvas.fill(rectPath({1, 1}), PicturePaint{picture, {}},
              Transform::rotation(degrees) * Transform::scaling({zoom * 16 / 9, zoom}));
}

}  // namespace

int main(int count, char** arguments) try {
  const std::string_view wanted = count > 1 ? arguments[1] : "";
  const auto pair = [&](std::string_view name, double goal, auto ours, auto cairo) {
    if (name.find(wanted) != std::string_view::npos) raceCairo(name, goal, ours, cairo);
  };
  const auto same = [&](std::string_view name, auto draw) { pair(name, 2, draw, draw); };
  fmt::print("2D from C++ at {}x{}, one thread, {}\n", screen.width, screen.height, simdName());

  const Path heart = heartPath({1, 1});
  const auto drawRedHeart = [](auto& canvas, double t, const Path& unitHeart) {
    canvas.setBackground(night);
    canvas.fill(unitHeart, colors::red, Transform::scaling(BigHeart(t).size));
  };
  pair(
      "one beating heart", 7, [&](auto& canvas, double t) { drawRedHeart(canvas, t, heart); },
      [&, flat = flatHeart(350)](auto& canvas, double t) { drawRedHeart(canvas, t, flat); });
  pair(
      "one heart that changes colour too", 7, [&](auto& canvas, double t) { drawBigHeart(canvas, t, heart); },
      [flat = flatHeart(350)](auto& canvas, double t) { drawBigHeart(canvas, t, flat); });
  pair(
      "1,000 translucent hearts", 12, [&](auto& canvas, double t) { drawSmallHearts(canvas, t, heart); },
      [flat = flatHeart(60)](auto& canvas, double t) { drawSmallHearts(canvas, t, flat); });

  same("300 strokes", [](auto& canvas, double t) { drawStrokes(canvas, t); });
  same("101 gradients", [](auto& canvas, double t) { drawGradients(canvas, t); });
  same("100 clipped groups", [](auto& canvas, double t) { drawClips(canvas, t); });

  const auto picture = ripples({1280, 720});
  same("a zooming picture", [&](auto& canvas, double t) { drawPicture(canvas, t, picture, 0); });
  same("a turning picture", [&](auto& canvas, double t) { drawPicture(canvas, t, picture, 5 + 30 * t); });

  const Lettering line =
      Typesetter().layOut("Sphinx of black quartz, judge my vow; the five boxing wizards jump", {.size = 0.09F});
  same("20 lines of text", [&](auto& canvas, double t) { drawText(canvas, t, line); });
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
