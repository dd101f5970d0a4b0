/// Cutting away what is behind the eye, or too far aside for a Spot to hold.
#pragma once

#include <span>

#include "raster/screen.h"

namespace heartloop::world {

/// An edge is cut at exactly the same point whichever triangle it belongs to.
class Clipper {
 public:
  static constexpr int wallCount = 5;

  /// What is left of a triangle. Each wall adds a corner at most, but for rounding.
  struct Polygon {
    std::array<ClipPoint, 3 + 2 * wallCount> corners;
    std::size_t size = 0;
  };

  Clipper(const Screen& screen, double near) : screen_(screen), near_(near) {}

  /// A bit for each wall that `point` is beyond.
  [[nodiscard]] unsigned wallsPassed(const ClipPoint& point) const {
    const double side = Screen::guard * screen_.divisor(point);
    if (point.z >= near_ && std::abs(point.x) <= side && std::abs(point.y) <= side) return 0;
    unsigned walls = 0;
    for (int wall = 0; wall < wallCount; ++wall) walls |= unsigned(!(clearance(point, wall) >= 0)) << wall;
    return walls;
  }

  [[nodiscard]] Polygon clipTriangle(const ClipPoint& a, const ClipPoint& b, const ClipPoint& c) const;

  /// False if nothing is left.
  [[nodiscard]] bool clipLine(ClipPoint& from, ClipPoint& to) const;

 private:
  /// Negative beyond `wall`.
  [[nodiscard]] double clearance(const ClipPoint& point, int wall) const;
  [[nodiscard]] ClipPoint crossing(const ClipPoint& inside, const ClipPoint& outside, int wall) const;

  const Screen& screen_;
  double near_;
};

}  // namespace heartloop::world
