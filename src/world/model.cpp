#include <heartloop/core/error.h>
#include <heartloop/world/shapes.h>

#include <mutex>

#include "world/triangle_index.h"
#include "world/wires.h"

namespace heartloop::world {
namespace {

constexpr int trianglesInLeaf = 4;

void checkMesh(const Mesh& mesh, std::size_t materialCount) {
  const auto fits = [](const auto& list, std::size_t count) { return list.empty() || list.size() == count; };
  if (!fits(mesh.normals, mesh.positions.size()) || !fits(mesh.uvs, mesh.positions.size())) {
    throw Error("a mesh needs a normal or a uv for every position, or for none");
  }
  if (!fits(mesh.materials, mesh.triangles.size())) {
    throw Error("a mesh needs a material for every triangle, or for none");
  }
  if (materialCount > 0 && std::ranges::any_of(mesh.materials, [&](auto index) { return index >= materialCount; })) {
    throw Error("a triangle names a material that its mesh does not have");
  }
}

std::array<Vec3, 3> cornersOf(const Mesh& mesh, const Mesh::Triangle& triangle) {
  return {mesh.positions[triangle[0]], mesh.positions[triangle[1]], mesh.positions[triangle[2]]};
}

Hierarchy hierarchyOver(const Mesh& mesh) {
  std::vector<Bounds> boxes;
  boxes.reserve(mesh.triangles.size());
  for (const Mesh::Triangle& triangle : mesh.triangles) {
    Bounds box;
    for (const Vec3 corner : cornersOf(mesh, triangle)) box.add(corner);
    // A ray that the triangle test rounds onto an edge must not be rounded out of the box.
    const float margin = 4e-7F * largest(glm::max(-box.min, box.max));
    boxes.push_back({box.min - margin, box.max + margin});
  }
  return buildHierarchy(boxes, trianglesInLeaf);
}

}  // namespace

struct Model::Lazy {
  std::once_flag indexed, wired;
  TriangleIndex index;
  std::vector<WireBits> wires;
};

Model::Model(Mesh mesh, std::vector<Material> materials)
    : mesh_(std::move(mesh)), materials_(std::move(materials)), lazy_(std::make_unique<Lazy>()) {
  checkMesh(mesh_, materials_.size());
  for (const Mesh::Triangle& triangle : mesh_.triangles) {
    for (const std::uint32_t vertex : triangle) {
      if (vertex >= mesh_.positions.size()) throw Error("a triangle names a vertex that its mesh does not have");
      const Vec3 position = mesh_.positions[vertex];
      if (!std::isfinite(position.x + position.y + position.z)) throw Error("a vertex of a mesh is not finite");
      bounds_.add(position);
    }
  }
}

Model::~Model() = default;

const TriangleIndex& Model::index() const {
  TriangleIndex& index = lazy_->index;
  std::call_once(lazy_->indexed, [&] {
    index.hierarchy = hierarchyOver(mesh_);
    index.triangles.reserve(mesh_.triangles.size());
    for (const std::uint32_t triangle : index.hierarchy.order) {
      const auto [a, b, c] = cornersOf(mesh_, mesh_.triangles[triangle]);
      index.triangles.push_back({a, b, c, glm::cross(glm::dvec3(b - a), glm::dvec3(c - a))});
    }
  });
  return index;
}

const std::vector<WireBits>& Model::wires() const {
  std::call_once(lazy_->wired, [&] { lazy_->wires = findWires(mesh_); });
  return lazy_->wires;
}

Figure fitted(std::shared_ptr<const Model> model, float size) {
  const Bounds bounds = model->bounds();
  const Vec3 foot(bounds.center().x, bounds.min.y, bounds.center().z);
  return {std::move(model), Affine::scaling(Vec3(size / largest(bounds.size()))) * Affine::translation(-foot)};
}

}  // namespace heartloop::world
