#include <heartloop/world/shapes.h>

#include "core/cache.h"
#include "draw/flatten.h"
#include "world/trapezoids.h"

namespace heartloop::world {
namespace {

constexpr std::size_t rememberedTriangles = 1'000'000;

/// Counter-clockwise from outside. Two corners may be one.
void addQuad(const std::array<Vec3, 4>& corners, const std::array<Vec3, 4>& normals, Mesh& mesh) {
  const auto first = std::uint32_t(mesh.positions.size());
  mesh.positions.insert(mesh.positions.end(), corners.begin(), corners.end());
  mesh.normals.insert(mesh.normals.end(), normals.begin(), normals.end());
  if (corners[0] != corners[1] && corners[1] != corners[2]) mesh.triangles.push_back({first, first + 1, first + 2});
  if (corners[2] != corners[3] && corners[3] != corners[0]) mesh.triangles.push_back({first, first + 2, first + 3});
}

/// It faces −z if it lies below 0.
void addFace(const Trapezoid& piece, float z, Mesh& mesh) {
  std::array corners{Vec3(piece.right.from.position, z), Vec3(piece.right.to.position, z),
                     Vec3(piece.left.from.position, z), Vec3(piece.left.to.position, z)};
  if (z < 0) std::ranges::reverse(corners);
  const Vec3 normal(0, 0, z < 0 ? -1 : 1);
  addQuad(corners, {normal, normal, normal, normal}, mesh);
}

void addWall(const Rim& rim, Mesh& mesh) {
  const auto& [from, to] = rim;
  addQuad({Vec3(from.position, -0.5F), Vec3(to.position, -0.5F), Vec3(to.position, 0.5F), Vec3(from.position, 0.5F)},
          {Vec3(from.normal, 0), Vec3(to.normal, 0), Vec3(to.normal, 0), Vec3(from.normal, 0)}, mesh);
}

/// 1 thick if it is `solid`.
Mesh meshOfCurves(const Curves& curves, bool solid) {
  // A line of text is as detailed as it is high, however long it is.
  const Vec2 size = curves.bounds.size();
  const float tolerance = 2.5e-4F * std::max(std::min(size.x, size.y), 0.02F * std::max(size.x, size.y));
  const Fill fill = fillOf(flatten(curves, {}, tolerance));
  Mesh mesh;
  for (const Trapezoid& piece : fill.trapezoids) {
    addFace(piece, solid ? 0.5F : 0, mesh);
    if (!solid) continue;
    addFace(piece, -0.5F, mesh);
    addWall(piece.left, mesh);
    addWall(piece.right, mesh);
  }
  if (solid) {
    for (const Rim& ledge : fill.ledges) addWall(ledge, mesh);
  }
  return mesh;
}

}  // namespace

struct Extruder::Models : Cache<std::pair<std::uint64_t, bool>, Model> {
  using Cache::Cache;
};

Extruder::Extruder() : models_(std::make_unique<Models>(rememberedTriangles)) {}

Extruder::~Extruder() = default;

Figure Extruder::extrude(const Path& outline, float depth) const {
  if (outline.empty()) return {};
  const bool solid = depth != 0;
  const auto make = [&] { return std::make_shared<const Model>(meshOfCurves(*outline.curves(), solid)); };
  const auto weigh = [](const auto& model) { return model->mesh().triangles.size() + 16; };
  const auto& [x, y, origin] = outline.transform();
  return {models_->get({outline.curves()->fingerprint, solid}, make, weigh),
          {Vec3(x, 0), Vec3(y, 0), Vec3(0, 0, solid ? depth : outline.transform().stretch()), Vec3(origin, 0)}};
}

}  // namespace heartloop::world
