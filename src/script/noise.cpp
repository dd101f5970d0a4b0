#include "script/noise.h"

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "core/fingerprint.h"

namespace heartloop {
namespace {

using Offsets = std::array<double, 4>;

/// Every mix of four slopes along the four axes. None is 0, so that noise along one axis has no flat stretches.
constexpr std::array<Offsets, 256> gradients = [] {
  constexpr double slopes[] = {-0.9, -0.4, 0.4, 0.9};
  std::array<Offsets, 256> all{};
  for (int i = 0; i < 256; ++i) all[i] = {slopes[i & 3], slopes[i >> 2 & 3], slopes[i >> 4 & 3], slopes[i >> 6]};
  return all;
}();

/// The blend of a cell's corners along the first `axes` axes. `hash` and `offsets` stand for the corner on the others.
template <int axes>
[[gnu::always_inline]] inline double blendCorners(const std::array<std::int64_t, 4>& cell, Offsets offsets,
                                                  std::uint64_t hash) {
  if constexpr (axes == 0) {
    const Offsets& slope = gradients[hash >> 56];
    return (slope[0] * offsets[0] + slope[1] * offsets[1]) + (slope[2] * offsets[2] + slope[3] * offsets[3]);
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
