#include "raster/screen.h"

namespace heartloop::world {
namespace {

/// Lines are a pixel wide in pictures up to this size, and grow with larger ones.
constexpr float hairlineSide = 720;

}  // namespace

Screen::Screen(const View& view, Size picture, bool smooth)
    : view(view),
      parallel(view.projection == Projection::parallel),
      picture(picture),
      zoom(smooth ? 2 : 1),
      apron(zoom - 1),
      tileStep(tileSide - 2 * apron),
      samples{zoom * picture.width + 2 * apron, zoom * picture.height + 2 * apron},
      tiles{piecesToCover(zoom * picture.width, tileStep), piecesToCover(zoom * picture.height, tileStep)},
      center(Vec2(samples.width - 1, samples.height - 1) / 2.0F),
      scale(zoom * picture.shorterSide() / 2.0 / view.halfField),
      lineWidth(float(zoom) * std::max(float(picture.shorterSide()) / hairlineSide, 1.0F)) {}

ClipMap Screen::clipMapOf(const Affine& toWorld) const {
  const auto seen = [&](const glm::dvec3& way) {
    const auto along = [&](Vec3 axis) { return glm::dot(way, glm::dvec3(axis)); };
    return ClipPoint(along(view.right) * scale, -along(view.up) * scale, along(view.forward));
  };
  return {seen(toWorld.xAxis), seen(toWorld.yAxis), seen(toWorld.zAxis),
          seen(glm::dvec3(toWorld.origin) - glm::dvec3(view.eye))};
}

bool Screen::holds(const Bounds& bounds) const {
  const auto [nearest, farthest] = view.depthsOf(bounds);
  const ClipPoint middle = clipMapOf({}) * glm::dvec4(bounds.center(), 1);
  const double aside = std::max(std::abs(middle.x), std::abs(middle.y)) + glm::length(bounds.size()) * scale;
  return nearest > 1e-4F * farthest && aside < guard * divisor({0, 0, nearest});
}

Rect Screen::cover(const Bounds& bounds) const {
  if (bounds.endless()) return Rect::of(samples);
  const auto [nearest, farthest] = view.depthsOf(bounds);
  if (farthest <= 0) return {};
  if (nearest <= 1e-4F * farthest) return Rect::of(samples);

  const ClipMap toClip = clipMapOf({});
  Box box;
  for (int corner = 0; corner < 8; ++corner) {
    const Vec3 point = glm::mix(bounds.min, bounds.max, glm::bvec3(corner & 1, corner & 2, corner & 4));
    const ClipPoint seen = toClip * glm::dvec4(point, 1);
    box.add(glm::clamp(Vec2(seen / divisor(seen)), -float(guard), float(guard)) + center);
  }
  box = box.grown(lineWidth + 1);
  return intersect({int(box.min.x), int(box.min.y), int(box.max.x), int(box.max.y)}, Rect::of(samples));
}

Rect Screen::samplesOf(int tile) const {
  const Rect whole = Rect::of({tileSide, tileSide}).moved(tile % tiles.width * tileStep, tile / tiles.width * tileStep);
  return intersect(whole, Rect::of(samples));
}

Rect Screen::pixelsOf(int tile) const {
  const Rect area = samplesOf(tile);
  return {area.left / zoom, area.top / zoom, area.right / zoom - apron, area.bottom / zoom - apron};
}

}  // namespace heartloop::world
