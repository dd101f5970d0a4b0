/// Affine maps of the plane.
#pragma once

#include <heartloop/core/geometry.h>

#include <cmath>

namespace heartloop {

/// Sends p to xAxis × p.x + yAxis × p.y + origin. `a * b` applies b first.
struct Transform {
  Vec2 xAxis{1, 0};
  Vec2 yAxis{0, 1};
  Vec2 origin{0, 0};

  [[nodiscard]] static Transform translation(Vec2 offset) { return {{1, 0}, {0, 1}, offset}; }
  [[nodiscard]] static Transform scaling(Vec2 factors) { return {{factors.x, 0}, {0, factors.y}, {0, 0}}; }
  [[nodiscard]] static Transform scaling(float factor) { return scaling({factor, factor}); }

  /// Counter-clockwise, with y up.
  [[nodiscard]] static Transform rotation(double degrees) {
    const Vec2 turned(std::cos(radians(degrees)), std::sin(radians(degrees)));
    return {turned, {-turned.y, turned.x}, {0, 0}};
  }

  [[nodiscard]] Vec2 direction(Vec2 v) const { return xAxis * v.x + yAxis * v.y; }
  [[nodiscard]] Vec2 operator()(Vec2 point) const { return direction(point) + origin; }

  [[nodiscard]] Box operator()(const Box& box) const {
    if (box.empty()) return box;
    const Vec2 center = (*this)(box.center());
    const Vec2 reach = (glm::abs(xAxis) * box.size().x + glm::abs(yAxis) * box.size().y) / 2.0F;
    return {center - reach, center + reach};
  }

  [[nodiscard]] Transform operator*(const Transform& first) const {
    return {direction(first.xAxis), direction(first.yAxis), (*this)(first.origin)};
  }

  [[nodiscard]] float determinant() const { return cross(xAxis, yAxis); }

  /// The even scaling that would change areas as much.
  [[nodiscard]] float meanScale() const { return std::sqrt(std::abs(determinant())); }

  /// Not finite where the determinant is 0.
  [[nodiscard]] Transform inverse() const {
    Transform result{Vec2(yAxis.y, -xAxis.y) / determinant(), Vec2(-yAxis.x, xAxis.x) / determinant(), {0, 0}};
    result.origin = -result.direction(origin);
    return result;
  }

  /// The most that any length grows by.
  [[nodiscard]] float stretch() const {
    const Vec2 turned(yAxis.y, -yAxis.x);
    return (glm::length(xAxis + turned) + glm::length(xAxis - turned)) / 2;
  }

  bool operator==(const Transform&) const = default;
};

}  // namespace heartloop
