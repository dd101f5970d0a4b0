/// Every place where a packet of rays passes through some surfaces.
#pragma once

#include <array>
#include <vector>

namespace heartloop::world {

/// The most lanes that any instruction set has.
inline constexpr int maxLanes = 16;

struct Crossing {
  std::array<float, maxLanes> t;  ///< Negative for a lane that does not cross here.
  int object;
  int triangle;
};

using Crossings = std::vector<Crossing>;

}  // namespace heartloop::world
