#include <heartloop/world/shapes.h>

#include "core/cache.h"
#include "draw/flatten.h"
#include "world/trapezoids.h"

namespace heartloop::world {
namespace {

constexpr std::size_t rememberedTriangles = 1'000'000;

/// The corners of all the trapezoids, as y and x, in order.
using Junctions = std::vector<std::pair<float, float>>;

Junctions junctionsOf(const Fill& fill) {
  Junctions all;
  for (const auto& [right, left] : fill.trapezoids) {
    for (const RimPoint& corner : {right.from, right.to, left.from, left.to}) {
      all.emplace_back(corner.position.y, corner.position.x);
    }
  }
  std::ranges::sort(all);
  all.erase(std::unique(all.begin(), all.end()), all.end());
  return all;
}

/// It faces −z if it lies below 0. Its neighbours' corners are its vertices too, or the z-buffer would show cracks.
void addFace(const Trapezoid& piece, const Junctions& junctions, float z, Mesh& mesh) {
  const auto addLevel = [&](Vec2 left, Vec2 right) {
    const auto first = std::uint32_t(mesh.positions.size());
    const auto end = std::ranges::upper_bound(junctions, std::pair(left.y, std::max(left.x, right.x)));
    for (auto at = std::ranges::lower_bound(junctions, std::pair(left.y, left.x)); at != end; ++at) {
      mesh.positions.emplace_back(at->second, at->first, z);
      mesh.normals.emplace_back(0, 0, z < 0 ? -1 : 1);
    }
    return std::pair(first, std::uint32_t(mesh.positions.size() - 1));
  };
  const auto add = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    mesh.triangles.push_back({a, z < 0 ? c : b, z < 0 ? b : c});
  };
  auto [low, lastLow] = addLevel(piece.left.to.position, piece.right.from.position);
  auto [high, lastHigh] = addLevel(piece.left.from.position, piece.right.to.position);
  for (; low < lastLow; ++low) add(low, low + 1, high);
  for (; high < lastHigh; ++high) add(low, high + 1, high);
}

void addWall(const Rim& rim, Mesh& mesh) {
  const auto& [from, to] = rim;
  if (from.position == to.position) return;
  const auto first = std::uint32_t(mesh.positions.size());
  mesh.positions.insert(mesh.positions.end(), {Vec3(from.position, -0.5F), Vec3(to.position, -0.5F),
                                               Vec3(to.position, 0.5F), Vec3(from.position, 0.5F)});
  mesh.normals.insert(mesh.normals.end(),
                      {Vec3(from.normal, 0), Vec3(to.normal, 0), Vec3(to.normal, 0), Vec3(from.normal, 0)});
  mesh.triangles.insert(mesh.triangles.end(), {{first, first + 1, first + 2}, {first, first + 2, first + 3}});
}

/// 1 thick if it is `solid`.
Mesh meshOfCurves(const Curves& curves, bool solid) {
  // A line of text is as detailed as it is high, however long it is.
  const Vec2 size = curves.bounds.size();
  const float tolerance = 2.5e-4F * std::max(std::min(size.x, size.y), 0.02F * std::max(size.x, size.y));
  const Fill fill = fillOf(flatten(curves, {}, tolerance));
  const Junctions junctions = junctionsOf(fill);
  Mesh mesh;
  for (const Trapezoid& piece : fill.trapezoids) {
    addFace(piece, junctions, solid ? 0.5F : 0, mesh);
    if (!solid) continue;
    addFace(piece, junctions, -0.5F, mesh);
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
