#include "draw/curves.h"

#include <bit>

#include "core/fingerprint.h"
#include "draw/flatten.h"

namespace heartloop {
namespace {

Box boundsOf(std::span<const Vec2> points) {
  Box bounds;
  for (const Vec2 point : points) bounds.add(point);
  return bounds;
}

}  // namespace

Curves::Curves(std::vector<Verb> verbList, std::vector<Vec2> pointList)
    : verbs(std::move(verbList)),
      points(std::move(pointList)),
      bounds(boundsOf(points)),
      fingerprint(combine(fingerprintOf<Verb>(verbs), fingerprintOf<Vec2>(points))),
      curved_(std::ranges::find(verbs, Verb::cubic) != verbs.end()) {}

Curves::~Curves() {
  for (const auto& polygon : polygons_) delete polygon.load();
}

const Polygon& Curves::polygon(float scale) const {
  const float extent = std::max(bounds.size().x, bounds.size().y);
  const float pixels = curved_ && extent * scale > 1 ? std::min(extent * scale, 1e9F) : 0;
  const int level = std::min(int(std::bit_width(std::uint64_t(pixels * pixels))), int(polygons_.size()) - 1);

  const Polygon* known = polygons_[level].load();
  if (known != nullptr) return *known;

  const float levelPixels = std::exp2(float(level) / 2);
  auto made = std::make_unique<Polygon>(flatten(*this, {}, pixelTolerance(levelPixels) * extent / levelPixels));
  return polygons_[level].compare_exchange_strong(known, made.get()) ? *made.release() : *known;
}

}  // namespace heartloop
