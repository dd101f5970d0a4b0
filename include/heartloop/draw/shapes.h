/// The basic shapes, centred on the origin with y up. The closed ones start at the top and run clockwise.
#pragma once

#include <heartloop/draw/path.h>

#include <functional>
#include <span>
#include <string_view>

namespace heartloop {

/// The heart curve at a half-width of 1: (16 sin³a, 13 cos a − 5 cos 2a − 2 cos 3a − cos 4a) / 16.
/// It runs from the notch at a = 0, through the tip at π, and back at 2π.
[[nodiscard]] glm::dvec2 heartPoint(double angle);

/// The heart curve, scaled by `size`.
[[nodiscard]] Path heartPath(Vec2 size);

[[nodiscard]] Path circlePath(float radius);

/// `corner` is the corners' radius, and is held to half the shorter side.
[[nodiscard]] Path rectPath(Vec2 size, float corner = 0);

/// Open. Angles are degrees counter-clockwise from the x axis, so `from` > `to` runs clockwise.
[[nodiscard]] Path arcPath(float radius, double from, double to);

[[nodiscard]] Path polygonPath(std::span<const Vec2> corners);

/// Open. Follows `pointAt` from u = 0 to 1, to within a ten-thousandth of the curve's size. It is asked at about 200
/// places, and at more where the curve is hard to follow.
[[nodiscard]] Path curvePath(const std::function<Vec2(double u)>& pointAt);

/// Reads SVG path data, such as "M 0 0 L 1 1". Throws an Error that gives the place of a mistake.
[[nodiscard]] Path svgPath(std::string_view data);

}  // namespace heartloop
