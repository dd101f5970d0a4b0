#include <heartloop/draw/pixels.h>
#include <heartloop/draw/renderer.h>
#include <heartloop/draw/shapes.h>

#include "draw/dda.h"

namespace heartloop {
namespace {

/// Takes the unit heart to pixels, where y points down.
Transform heartPlacement(Vec2 center, Vec2 scale) { return {{scale.x, 0}, {0, -scale.y}, center + 0.5F}; }

void layPixel(Framebuffer& frame, int x, int y, Pixel pixel) {
  Pixel& there = frame.row(y)[x];
  there = pixel >> 24 == 255 ? pixel : over(pixel, there);
}

}  // namespace

void drawPixel(Framebuffer& frame, int x, int y, Color color) {
  if (frame.bounds().contains(x, y)) layPixel(frame, x, y, toPixel(color));
}

void drawLine(Framebuffer& frame, int x0, int y0, int x1, int y1, Color color) {
  const Pixel pixel = toPixel(color);
  forEachLinePixel({x0, y0}, {x1, y1}, frame.bounds(), [&](int x, int y) { layPixel(frame, x, y, pixel); });
}

void drawHeart(Framebuffer& frame, Vec2 center, Vec2 scale, Color color) {
  // DDA lines join points of the curve, so there is no gap however far apart they fall.
  const Transform placement = heartPlacement(center, scale);
  const int steps = 4 * int(std::min(4096.0F, 8 + std::max(std::abs(scale.x), std::abs(scale.y))));
  const auto pixelAt = [&](int step) { return glm::floor(glm::dvec2(placement(heartPoint(2 * pi * step / steps)))); };
  std::vector<std::pair<int, int>> ring;
  glm::dvec2 from = pixelAt(0);
  for (int step = 1; step <= steps; ++step) {
    const glm::dvec2 to = pixelAt(step % steps);
    forEachLinePixel(from, to, frame.bounds(), [&](int x, int y) { ring.emplace_back(y, x); });
    from = to;
  }

  // Each pixel once, so that a translucent outline is even.
  std::ranges::sort(ring);
  ring.erase(std::unique(ring.begin(), ring.end()), ring.end());
  for (const auto& [y, x] : ring) drawPixel(frame, x, y, color);
}

void fillHeart(Framebuffer& frame, Vec2 center, Vec2 scale, Color color) {
  const Path heart = heartPath({1, 1}).transformed(heartPlacement(center, scale));
  const Box bounds = heart.bounds();
  if (bounds.empty()) return;
  const Vec2 whole(frame.width(), frame.height());
  const glm::ivec2 least = glm::clamp(bounds.min, Vec2(0), whole);
  const glm::ivec2 most = glm::clamp(bounds.max + 1.0F, Vec2(0), whole);
  const Rect area{least.x, least.y, most.x, most.y};
  if (area.empty()) return;

  Framebuffer view = frame.view(area);
  Canvas canvas(area.size());
  canvas.fill(heart, color, canvas.toPixels().inverse() * Transform::translation(-Vec2(least)));
  Renderer().renderOver(canvas, view);
}

}  // namespace heartloop
