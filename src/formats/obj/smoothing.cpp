#include <heartloop/formats/obj.h>

#include <cmath>
#include <numeric>
#include <span>

namespace heartloop {
namespace {

/// At a vertex with more faces than this, each is compared only with an even spread of the others.
constexpr std::size_t mostNeighbours = 64;

/// For each vertex, the corners of triangles that lie at it. Corner c belongs to triangle c / 3.
class CornersByVertex {
 public:
  explicit CornersByVertex(const Mesh& mesh) : starts_(mesh.positions.size() + 1), corners_(3 * mesh.triangles.size()) {
    const auto vertexAt = [&](std::size_t corner) { return mesh.triangles[corner / 3][corner % 3]; };
    for (std::size_t corner = 0; corner < corners_.size(); ++corner) ++starts_[vertexAt(corner)];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (std::uint32_t corner = 0; corner < corners_.size(); ++corner) corners_[--starts_[vertexAt(corner)]] = corner;
  }

  std::span<const std::uint32_t> operator[](std::size_t vertex) const {
    return {corners_.data() + starts_[vertex], corners_.data() + starts_[vertex + 1]};
  }

 private:
  std::vector<std::uint32_t> starts_;
  std::vector<std::uint32_t> corners_;
};

/// How a triangle lies at one of its corners.
struct Facet {
  Vec3 normal{0};
  float angle = 0;

  Facet(const Mesh& mesh, std::uint32_t corner) {
    const auto point = [&](int step) {
      return glm::dvec3(mesh.positions[mesh.triangles[corner / 3][(corner + step) % 3]]);
    };
    const glm::dvec3 a = point(1) - point(0);
    const glm::dvec3 b = point(2) - point(0);
    const double area = glm::length(glm::cross(a, b));
    if (area == 0) return;
    normal = glm::cross(a, b) / area;
    angle = std::atan2(float(area / glm::dot(a, a)), float(glm::dot(a, b) / glm::dot(a, a)));
  }
};

/// The mean of the facets that lean as `own` does, each weighed by its angle.
Vec3 sharedNormal(const Facet& own, std::span<const Facet> facets, float leastCosine) {
  Vec3 sum(0);
  for (std::size_t i = 0; i < facets.size(); i += 1 + facets.size() / mostNeighbours) {
    if (glm::dot(own.normal, facets[i].normal) >= leastCosine) sum += facets[i].normal * facets[i].angle;
  }
  return glm::length(sum) > 0 ? glm::normalize(sum) : own.normal;
}

}  // namespace

Mesh smoothed(const Mesh& mesh, float creaseDegrees) {
  const auto leastCosine = float(std::cos(radians(creaseDegrees)));
  const CornersByVertex cornersAt(mesh);
  Mesh result = mesh;
  result.normals.resize(mesh.positions.size(), Vec3(0));
  std::vector<Facet> facets;
  for (std::uint32_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
    if (result.normals[vertex] != Vec3(0)) continue;
    facets.clear();
    for (const std::uint32_t corner : cornersAt[vertex]) facets.emplace_back(mesh, corner);
    std::uint32_t copy = vertex;
    for (std::size_t i = 0; i < facets.size(); ++i) {
      const Vec3 normal = sharedNormal(facets[i], facets, leastCosine);
      if (i == 0) result.normals[vertex] = normal;
      if (normal != result.normals[copy]) {  // The vertex is on a crease, and splits.
        copy = std::uint32_t(result.positions.size());
        result.positions.push_back(mesh.positions[vertex]);
        result.normals.push_back(normal);
        if (!mesh.uvs.empty()) result.uvs.push_back(mesh.uvs[vertex]);
      }
      const std::uint32_t corner = cornersAt[vertex][i];
      result.triangles[corner / 3][corner % 3] = copy;
    }
  }
  return result;
}

}  // namespace heartloop
