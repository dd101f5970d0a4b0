/// A model's triangles, arranged for rays.
#pragma once

#include "world/hierarchy.h"

namespace heartloop::world {

struct TriangleIndex {
  struct Triangle {
    Vec3 a, b, c;
    Vec3 normal;  ///< Of any length.
  };

  Hierarchy hierarchy;
  std::vector<Triangle> triangles;  ///< By place in the hierarchy.
};

}  // namespace heartloop::world
