#include "formats/obj/faces.h"

#include <span>

namespace heartloop {
namespace {

/// Makes one vertex of the corners that agree in position, uv and normal.
class VertexMaker {
 public:
  VertexMaker(const ObjFaces& obj, Vec3 origin, Mesh& mesh)
      : obj_(obj), origin_(origin), mesh_(mesh), latestAt_(obj.positions.size() + 1, none) {}

  std::uint32_t vertexFor(ObjFaces::Corner corner) {
    // Sharing only saves memory, so the search gives up at the hub of a large fan.
    std::uint32_t vertex = latestAt_[corner.position];
    for (int tries = 0; vertex != none && tries < 16; ++tries, vertex = made_[vertex].earlier) {
      if (made_[vertex].uv == corner.uv && made_[vertex].normal == corner.normal) return vertex;
    }
    made_.push_back({corner.uv, corner.normal, latestAt_[corner.position]});
    mesh_.positions.emplace_back(obj_.positions[corner.position - 1] - origin_);
    if (!obj_.uvs.empty()) mesh_.uvs.push_back(corner.uv == 0 ? Vec2(0) : obj_.uvs[corner.uv - 1]);
    if (!obj_.normals.empty()) mesh_.normals.push_back(corner.normal == 0 ? Vec3(0) : obj_.normals[corner.normal - 1]);
    return latestAt_[corner.position] = std::uint32_t(made_.size() - 1);
  }

 private:
  static constexpr std::uint32_t none = ~std::uint32_t{0};

  struct Made {
    std::uint32_t uv;
    std::uint32_t normal;
    std::uint32_t earlier;  ///< The vertex before it at the same position.
  };

  const ObjFaces& obj_;
  glm::dvec3 origin_;
  Mesh& mesh_;
  std::vector<std::uint32_t> latestAt_;
  std::vector<Made> made_;
};

/// Cuts a face into triangles by snipping off one corner at a time, each with no other corner inside it.
class EarClipper {
 public:
  explicit EarClipper(Mesh& mesh) : mesh_(mesh) {}

  void clip(std::span<const std::uint32_t> face) {
    layFlat(face);
    dents_.clear();
    for (const Corner& corner : ring_) {
      if (turnAt(corner) < 0) dents_.push_back(&corner);
    }
    // A face that crosses itself may have no ear. After a whole round without one, the rest becomes a fan.
    const Corner* corner = &ring_[1];
    for (std::size_t left = face.size(), passed = 0; left > 2; corner = corner->next) {
      if (left > 3 && passed < left && !isEar(*corner)) {
        ++passed;
        continue;
      }
      mesh_.triangles.push_back({corner->previous->vertex, corner->vertex, corner->next->vertex});
      corner->previous->next = corner->next;
      corner->next->previous = corner->previous;
      if (passed < left--) passed = 0;
    }
  }

 private:
  struct Corner {
    glm::dvec2 at;
    std::uint32_t vertex;
    Corner* previous;
    Corner* next;
  };

  /// Seen from the side on which it runs counter-clockwise.
  void layFlat(std::span<const std::uint32_t> face) {
    const std::size_t count = face.size();
    const auto point = [&](std::size_t i) {
      return glm::dvec3(mesh_.positions[face[i]]) - glm::dvec3(mesh_.positions[face[0]]);
    };
    glm::dvec3 normal(0);
    for (std::size_t i = 2; i < count; ++i) normal += glm::cross(point(i - 1), point(i));
    const glm::dvec3 lean = glm::abs(normal);
    const int axis = lean.x > std::max(lean.y, lean.z) ? 0 : lean.y > lean.z ? 1 : 2;
    ring_.resize(count);
    for (std::size_t i = 0; i < count; ++i) {
      const glm::dvec2 at(point(i)[(axis + 1) % 3], point(i)[(axis + 2) % 3] * glm::sign(normal[axis]));
      ring_[i] = {at, face[i], &ring_[(i + count - 1) % count], &ring_[(i + 1) % count]};
    }
  }

  static double turn(glm::dvec2 a, glm::dvec2 b, glm::dvec2 c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
  }
  static double turnAt(const Corner& corner) { return turn(corner.previous->at, corner.at, corner.next->at); }

  /// If any corner lies inside a triangle, a dent does.
  [[nodiscard]] bool isEar(const Corner& corner) const {
    const glm::dvec2 a = corner.previous->at;
    const glm::dvec2 b = corner.at;
    const glm::dvec2 c = corner.next->at;
    const auto isInside = [&](const Corner* dent) {
      const glm::dvec2 p = dent->at;
      return turn(c, a, p) >= 0 && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && p != a && p != b && p != c &&
             dent->previous->next == dent;
    };
    return turn(a, b, c) >= 0 && std::ranges::none_of(dents_, isInside);
  }

  Mesh& mesh_;
  std::vector<Corner> ring_;
  std::vector<const Corner*> dents_;
};

}  // namespace

Mesh triangulate(const ObjFaces& obj, Vec3 origin) {
  Mesh mesh;
  mesh.triangles.reserve(obj.corners.size() - 2 * obj.faces.size());
  mesh.materials.reserve(mesh.triangles.capacity());
  VertexMaker maker(obj, origin, mesh);
  EarClipper clipper(mesh);
  auto corner = obj.corners.begin();
  std::vector<std::uint32_t> vertices;
  for (const ObjFaces::Face& face : obj.faces) {
    vertices.clear();
    for (std::uint32_t i = 0; i < face.cornerCount; ++i, ++corner) {
      const std::uint32_t vertex = maker.vertexFor(*corner);
      // A corner that is given twice over would hide a dent.
      if (vertices.empty() || mesh.positions[vertex] != mesh.positions[vertices.back()]) vertices.push_back(vertex);
    }
    if (mesh.positions[vertices.front()] == mesh.positions[vertices.back()]) vertices.pop_back();
    if (vertices.size() == 3) mesh.triangles.push_back({vertices[0], vertices[1], vertices[2]});
    if (vertices.size() > 3) clipper.clip(vertices);
    mesh.materials.resize(mesh.triangles.size(), face.material);
  }
  return mesh;
}

}  // namespace heartloop
