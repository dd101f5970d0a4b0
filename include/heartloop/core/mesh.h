/// A plain triangle mesh.
#pragma once

#include <heartloop/core/geometry.h>

#include <array>
#include <cstdint>
#include <glm/vec3.hpp>
#include <vector>

namespace heartloop {

using Vec3 = glm::vec3;

struct Mesh {
  /// Indices of vertices, counter-clockwise as seen from outside.
  using Triangle = std::array<std::uint32_t, 3>;

  std::vector<Vec3> positions = {};
  std::vector<Triangle> triangles = {};

  /// Empty, or one for each position. Where there is none, or it is zero, a face is flat.
  std::vector<Vec3> normals = {};

  /// Empty, or one for each position. (0, 0) is a picture's bottom left and (1, 1) its top right.
  std::vector<Vec2> uvs = {};

  /// Empty, or one for each triangle: its place in a list of materials that comes with the mesh.
  std::vector<std::uint32_t> materials = {};
};

}  // namespace heartloop
