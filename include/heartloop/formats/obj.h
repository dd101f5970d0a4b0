/// Wavefront OBJ meshes, and the MTL files that colour them.
#pragma once

#include <heartloop/core/color.h>
#include <heartloop/core/error.h>
#include <heartloop/core/mesh.h>

#include <filesystem>

namespace heartloop {

struct ObjLimits {
  static constexpr std::int64_t maxBytes = 1'000'000'000;
  static constexpr std::int64_t maxMtlBytes = 4'000'000;
  static constexpr std::size_t maxTriangles = 10'000'000;
  static constexpr std::size_t maxVertices = 30'000'000;  ///< Of each kind: positions, normals and uvs.
  static constexpr int maxCorners = 20'000;               ///< Of one face.
};

/// One that no MTL file describes is plain white.
struct ObjMaterial {
  Color color = colors::white;
  std::filesystem::path picture = {};  ///< Where there is one, it replaces `color`.
  Vec2 repeat{1, 1};
  float specular = 0;
  float shininess = 40;
  float reflect = 0;
  float opacity = 1;
  float ior = 1;
};

struct ObjFile {
  Mesh mesh;
  Vec3 origin{0};  ///< What the mesh's positions count from. Zero but for a model that lies far out.
  std::vector<ObjMaterial> materials;  ///< Those that `mesh.materials` counts in.
};

struct ObjOptions {
  /// Hears of an MTL file that is missing or unreadable. The mesh does without it.
  Notify warn = {};

  /// Hears of each MTL file that the OBJ names, whether or not it exists.
  std::function<void(const std::filesystem::path&)> noteSource = {};
};

/// Cuts its faces into triangles, concave ones too. Throws an Error that names the file and the line at fault.
[[nodiscard]] ObjFile loadObj(const std::filesystem::path& file, const ObjOptions& options = {});

/// Gives normals to the corners that have none, so that faces which meet at under `creaseDegrees` shade as one curve.
[[nodiscard]] Mesh smoothed(const Mesh& mesh, float creaseDegrees);

}  // namespace heartloop
