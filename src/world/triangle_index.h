/// A model's triangles, arranged for rays.
#pragma once

#include "world/hierarchy.h"

namespace heartloop::world {

struct TriangleIndex {
  Hierarchy hierarchy;
  std::vector<std::array<Vec3, 3>> corners;  ///< By place in the hierarchy.
};

}  // namespace heartloop::world
