#include "draw/polygon.h"

#include "core/fingerprint.h"

namespace heartloop {
namespace {

using Ring = std::vector<glm::dvec2>;

/// Sutherland and Hodgman's clip to side × p[axis] ≤ reach, which keeps the winding of every point inside.
Ring clipRing(const Ring& ring, int axis, double side, double reach) {
  Ring kept;
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const glm::dvec2 from = ring[i];
    const glm::dvec2 to = ring[(i + 1) % ring.size()];
    const double fromRoom = reach - side * from[axis];
    const double toRoom = reach - side * to[axis];
    if (fromRoom >= 0) kept.push_back(from);
    if ((fromRoom >= 0) != (toRoom >= 0)) {
      kept.push_back((to * fromRoom - from * toRoom) / (fromRoom - toRoom));
      kept.back()[axis] = side * reach;
    }
  }
  return kept;
}

}  // namespace

Polygon::Polygon(std::span<const Contour> contours) {
  const auto hasArea = [](const Contour& contour) { return contour.points.size() > 2; };
  for (const Contour& contour : contours) edgeCount_ += hasArea(contour) ? int(contour.points.size()) + 2 : 0;
  const int padded = edgeCount_ + widestVector;
  coordinates_.assign(2 * padded, std::numeric_limits<float>::quiet_NaN());

  int next = 0;
  const auto add = [&](Vec2 point) {
    coordinates_[next] = point.x;
    coordinates_[padded + next++] = point.y;
    bounds_.add(point);
  };
  for (const Contour& contour : contours) {
    if (!hasArea(contour)) continue;
    for (const Vec2 point : contour.points) add(point);
    add(contour.points.front());
    ++next;
  }
  fingerprint_ = fingerprintOf<float>(coordinates_);
  edgeCount_ = std::max(edgeCount_ - 2, 0);
}

Polygon Polygon::cropped(const Transform& transform, double reach) const {
  std::vector<Contour> contours;
  for (int i = 0; i < edgeCount_; ++i) {
    Ring ring;
    for (; !std::isnan(x()[i]); ++i) {
      ring.push_back(glm::dvec2(transform.xAxis) * double(x()[i]) + glm::dvec2(transform.yAxis) * double(y()[i]) +
                     glm::dvec2(transform.origin));
    }
    for (const int axis : {0, 1}) ring = clipRing(clipRing(ring, axis, -1, reach), axis, 1, reach);
    contours.push_back({{ring.begin(), ring.end()}, true});
  }
  return Polygon(contours);
}

}  // namespace heartloop
