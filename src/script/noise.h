/// Smooth randomness.
#pragma once

#include <array>

namespace heartloop {

/// Perlin's gradient noise in four dimensions, from −1 to 1. It is 0 where all the coordinates are whole.
[[nodiscard]] double perlinNoise(const std::array<double, 4>& point);

}  // namespace heartloop
