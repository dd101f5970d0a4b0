/// The edges of a mesh that are drawn as lines.
#pragma once

#include <heartloop/core/mesh.h>

namespace heartloop::world {

/// Bit i stands for a triangle's edge from corner i to the next.
struct WireBits {
  std::uint8_t shown : 3;   ///< All but those between two triangles in one plane, such as a square's diagonal.
  std::uint8_t owned : 3;   ///< Of the triangles that show an edge, one owns it.
  std::uint8_t joints : 3;  ///< Whether any line ends at the edge's first corner.
};

/// An entry for each triangle.
[[nodiscard]] std::vector<WireBits> findWires(const Mesh& mesh);

}  // namespace heartloop::world
