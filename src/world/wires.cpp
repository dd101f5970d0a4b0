#include "world/wires.h"

#include "core/fingerprint.h"

namespace heartloop::world {
namespace {

struct HalfEdge {
  std::uint64_t ends;  ///< The same for both directions, even where vertices are repeated for their normals' sake.
  std::uint32_t triangle;
  int corner;
};

std::uint64_t printOf(const Mesh& mesh, std::uint32_t triangle, int corner) {
  return fingerprintOfValue(mesh.positions[mesh.triangles[triangle][corner % 3]] + 0.0F);  // Adding 0 turns −0 into 0.
}

std::vector<HalfEdge> sortedHalfEdges(const Mesh& mesh) {
  std::vector<HalfEdge> edges;
  edges.reserve(3 * mesh.triangles.size());
  for (std::uint32_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
    for (int corner = 0; corner < 3; ++corner) {
      const std::uint64_t from = printOf(mesh, triangle, corner);
      const std::uint64_t to = printOf(mesh, triangle, corner + 1);
      edges.push_back({combine(std::min(from, to), std::max(from, to)), triangle, corner});
    }
  }
  std::ranges::stable_sort(edges, {}, &HalfEdge::ends);
  return edges;
}

/// Whether each triangle carries on in the plane of the other, as far as rounding can tell.
bool lieFlat(const Mesh& mesh, const HalfEdge& one, const HalfEdge& other) {
  const auto cornerOf = [&](const HalfEdge& edge, int onward) {
    return glm::dvec3(mesh.positions[mesh.triangles[edge.triangle][(edge.corner + onward) % 3]]);
  };
  const glm::dvec3 start = cornerOf(one, 0);
  const glm::dvec3 along = cornerOf(one, 1) - start;
  const glm::dvec3 left = glm::cross(along, cornerOf(one, 2) - start);
  const glm::dvec3 right = glm::cross(cornerOf(other, 2) - start, along);
  const double rounding = 1e-6 * (glm::length(start) + glm::length(along)) * glm::length(along);
  return glm::dot(left, right) >= 0 &&
         glm::length(glm::cross(left, right)) <= rounding * (glm::length(left) + glm::length(right));
}

void markJoints(const Mesh& mesh, std::vector<WireBits>& wires) {
  std::vector<std::uint64_t> ends;
  for (std::uint32_t triangle = 0; triangle < wires.size(); ++triangle) {
    for (int edge = 0; edge < 3; ++edge) {
      if ((wires[triangle].owned >> edge & 1) == 0) continue;
      ends.insert(ends.end(), {printOf(mesh, triangle, edge), printOf(mesh, triangle, edge + 1)});
    }
  }
  std::ranges::sort(ends);
  for (std::uint32_t triangle = 0; triangle < wires.size(); ++triangle) {
    WireBits& bits = wires[triangle];
    for (int corner = 0; corner < 3; ++corner) {
      const bool own = (bits.shown & ~(1 << (corner + 1) % 3)) != 0;
      if (own || std::ranges::binary_search(ends, printOf(mesh, triangle, corner))) bits.joints |= 1 << corner;
    }
  }
}

}  // namespace

std::vector<WireBits> findWires(const Mesh& mesh) {
  std::vector<WireBits> wires(mesh.triangles.size());
  const std::vector<HalfEdge> edges = sortedHalfEdges(mesh);
  for (auto first = edges.begin(), end = first; first != edges.end(); first = end) {
    end = std::find_if(first, edges.end(), [&](const HalfEdge& edge) { return edge.ends != first->ends; });
    if (end - first == 2 && lieFlat(mesh, first[0], first[1])) continue;
    wires[first->triangle].owned |= 1 << first->corner;
    for (const HalfEdge& edge : std::span(first, end)) wires[edge.triangle].shown |= 1 << edge.corner;
  }
  markJoints(mesh, wires);
  return wires;
}

}  // namespace heartloop::world
