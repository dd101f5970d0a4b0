#include "script/noise.h"

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "core/fingerprint.h"

namespace heartloop {
namespace {

using Offsets = std::array<double, 4>;

/// The blend of a cell's corners along the first `axes` axes. `hash` and `offsets` stand for the corner on the others.
template <int axes>
double blendCorners(const std::array<std::int64_t, 4>& cell, Offsets offsets, std::uint64_t hash) {
  if constexpr (axes == 0) {
    // Each part of the corner's gradient is from 0.25 to 1 either way, so that no axis has flat stretches.
    double height = 0;
    for (int axis = 0; axis < 4; ++axis) {
      const double part = double(std::int8_t(hash >> (8 * axis + 16))) + 0.5;
      height += (part * (0.75 / 128) + std::copysign(0.25, part)) * offsets[axis];
    }
    return height;
  } else {
    constexpr int axis = axes - 1;
    const double u = offsets[axis];
    const double low = blendCorners<axis>(cell, offsets, combine(hash, cell[axis]));
    if (u == 0) return low;
    offsets[axis] -= 1;
    const double high = blendCorners<axis>(cell, offsets, combine(hash, cell[axis] + 1));
    return low + (high - low) * u * u * u * (u * (u * 6 - 15) + 10);
  }
}

}  // namespace

double perlinNoise(const std::array<double, 4>& point) {
  std::array<std::int64_t, 4> cell{};
  Offsets offsets{};
  for (int axis = 0; axis < 4; ++axis) {
    const double inRange = std::clamp(point[axis], -1e18, 1e18);
    const double corner = std::floor(inRange);
    cell[axis] = std::int64_t(corner);
    offsets[axis] = inRange - corner;
  }
  // Gradients very seldom line up well enough to pass 1. Scaling for the worst case would leave the rest faint.
  return std::clamp(blendCorners<4>(cell, offsets, 0), -1.0, 1.0);
}

}  // namespace heartloop
