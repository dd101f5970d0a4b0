/// Cutting what an outline fills into trapezoids, by the non-zero rule. It may have holes and cross itself.
#pragma once

#include <heartloop/draw/path.h>

#include <span>

namespace heartloop::world {

/// A point of an outline, with a normal that points out of the fill, and is smooth along a curve.
struct RimPoint {
  Vec2 position;
  Vec2 normal;
};

/// A straight piece of an outline, with the fill on its left.
struct Rim {
  RimPoint from, to;
};

/// Its top and bottom are level.
struct Trapezoid {
  Rim right, left;
};

struct Fill {
  std::vector<Trapezoid> trapezoids;
  std::vector<Rim> ledges;  ///< The level parts of the outline. The trapezoids' sides are the rest.
};

/// How many edges a level line meets, summed over the heights of all corners and crossings.
inline constexpr std::int64_t maxOutlineWork = 200'000'000;

/// Every contour is taken as closed. Throws Error past maxOutlineWork.
[[nodiscard]] Fill fillOf(std::span<const Contour> contours);

}  // namespace heartloop::world
