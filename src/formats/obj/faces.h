/// Turns an OBJ file's faces, whose corners index three lists, into a mesh of triangles with one.
#pragma once

#include <heartloop/core/mesh.h>

namespace heartloop {

struct ObjFaces {
  /// Indices from 1. A uv or a normal of 0 is none.
  struct Corner {
    std::uint32_t position;
    std::uint32_t uv;
    std::uint32_t normal;
  };

  struct Face {
    std::uint32_t cornerCount;  ///< 3 or more.
    std::uint32_t material;
  };

  std::vector<glm::dvec3> positions;
  std::vector<Vec2> uvs;
  std::vector<Vec3> normals;
  std::vector<Corner> corners;  ///< Those of each face in turn.
  std::vector<Face> faces;
};

/// Every index must be in range. The mesh's positions count from `origin`.
[[nodiscard]] Mesh triangulate(const ObjFaces& obj, Vec3 origin);

}  // namespace heartloop
