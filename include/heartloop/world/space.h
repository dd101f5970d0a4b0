/// Bounds and affine maps in space, which is right-handed with y up.
#pragma once

#include <heartloop/core/mesh.h>

#include <cmath>

namespace heartloop::world {

inline constexpr float infinity = std::numeric_limits<float>::infinity();

[[nodiscard]] inline float largest(Vec3 v) { return std::max({v.x, v.y, v.z}); }

/// A box along the axes. It starts empty.
struct Bounds {
  Vec3 min{infinity};
  Vec3 max{-infinity};

  [[nodiscard]] static Bounds around(Vec3 center, Vec3 reach) { return {center - reach, center + reach}; }
  [[nodiscard]] static Bounds everything() { return around(Vec3(0), Vec3(infinity)); }

  void add(const Bounds& other) { *this = {glm::min(min, other.min), glm::max(max, other.max)}; }
  void add(Vec3 point) { add({point, point}); }

  [[nodiscard]] bool empty() const { return !(min.x <= max.x && min.y <= max.y && min.z <= max.z); }
  [[nodiscard]] bool endless() const { return largest(size()) == infinity; }
  [[nodiscard]] Vec3 size() const { return max - min; }
  [[nodiscard]] Vec3 center() const { return (min + max) / 2.0F; }
};

[[nodiscard]] inline Bounds overlap(const Bounds& a, const Bounds& b) {
  return {glm::max(a.min, b.min), glm::min(a.max, b.max)};
}

/// Sends p to xAxis × p.x + yAxis × p.y + zAxis × p.z + origin. `a * b` applies b first.
struct Affine {
  Vec3 xAxis{1, 0, 0};
  Vec3 yAxis{0, 1, 0};
  Vec3 zAxis{0, 0, 1};
  Vec3 origin{0, 0, 0};

  [[nodiscard]] static Affine translation(Vec3 offset) { return {.origin = offset}; }
  [[nodiscard]] static Affine scaling(Vec3 by) { return {{by.x, 0, 0}, {0, by.y, 0}, {0, 0, by.z}}; }

  /// Turns about x, then y, then z. Right angles are exact.
  [[nodiscard]] static Affine rotation(Vec3 degrees);

  /// Scales, rotates and then moves.
  [[nodiscard]] static Affine placing(Vec3 at, Vec3 degrees = Vec3(0), Vec3 scale = Vec3(1));

  [[nodiscard]] Vec3 direction(Vec3 v) const { return xAxis * v.x + yAxis * v.y + zAxis * v.z; }
  [[nodiscard]] Vec3 operator()(Vec3 point) const { return direction(point) + origin; }
  [[nodiscard]] Bounds operator()(const Bounds& bounds) const;

  [[nodiscard]] Affine operator*(const Affine& first) const {
    return {direction(first.xAxis), direction(first.yAxis), direction(first.zAxis), (*this)(first.origin)};
  }

  [[nodiscard]] double determinant() const;

  /// Not finite where the determinant is 0.
  [[nodiscard]] Affine inverse() const;

  /// What lengths grow by, on average.
  [[nodiscard]] float meanScale() const { return float(std::cbrt(std::abs(determinant()))); }

  bool operator==(const Affine&) const = default;
};

}  // namespace heartloop::world
