/// The heart curve, blown up like a balloon.
#include <heartloop/draw/shapes.h>
#include <heartloop/world/shapes.h>

namespace heartloop::world {
namespace {

using Point = glm::dvec2;

constexpr int spokes = 128;
constexpr int rings = 14;

/// Every point of the curve can be seen from here.
constexpr Point hub{0, -0.1};

/// Half the thickness at the hub, for a half-width of 1.
constexpr double plumpness = 0.48;

/// The harmonic mean of the distance to `outline` over all directions, but for a factor. It falls to 0 at the outline
/// as the plain distance does, but has no ridge along the middle.
double clearance(Point point, const std::vector<Point>& outline) {
  double sum = 0;
  Point from = outline.back() - point;
  double fromLength = glm::length(from);
  for (const Point corner : outline) {
    const Point to = corner - point;
    const double toLength = glm::length(to);
    const double halfAngleTangent = (from.y * to.x - from.x * to.y) / (fromLength * toLength + glm::dot(from, to));
    sum += halfAngleTangent * (1 / fromLength + 1 / toLength);
    from = to;
    fromLength = toLength;
  }
  return 1 / sum;
}

/// The front half is a web of spokes and rings about the hub, at the height where z² is in proportion to the clearance.
Mesh frontOfHeart() {
  std::vector<Point> outline;
  outline.reserve(spokes);
  for (int spoke = 0; spoke < spokes; ++spoke) outline.push_back(heartPoint(2 * pi * spoke / spokes));
  const double scale = plumpness * plumpness / clearance(hub, outline);
  const auto heightSquared = [&](Point point) { return scale * clearance(point, outline); };

  Mesh mesh;
  for (int spoke = 0; spoke < spokes; ++spoke) {
    for (int ring = 0; ring < rings; ++ring) {
      constexpr double step = 1e-6;
      const Point point = glm::mix(hub, outline[spoke], std::sin(pi / 2 * ring / rings));
      const double squared = heightSquared(point);
      const Point rise(heightSquared(point + Point(step, 0)) - squared,
                       heightSquared(point + Point(0, step)) - squared);
      mesh.positions.emplace_back(point, std::sqrt(squared));
      mesh.normals.emplace_back(glm::normalize(glm::dvec3(-rise / step, 2 * std::sqrt(squared))));
    }
    const Point way = outline[(spoke + 1) % spokes] - outline[(spoke + spokes - 1) % spokes];
    mesh.positions.emplace_back(outline[spoke], 0);
    mesh.normals.emplace_back(
        spoke % (spokes / 2) == 0 ? Point(0, spoke == 0 ? 1 : -1) : glm::normalize(Point(-way.y, way.x)), 0);

    const std::uint32_t here = spoke * (rings + 1);
    const std::uint32_t next = (spoke + 1) % spokes * (rings + 1);
    for (std::uint32_t ring = 0; ring < rings; ++ring) {
      if (ring > 0) mesh.triangles.push_back({here + ring, next + ring, next + ring + 1});
      mesh.triangles.push_back({here + ring, next + ring + 1, here + ring + 1});
    }
  }
  return mesh;
}

Mesh wholeHeart() {
  const Mesh front = frontOfHeart();
  Mesh mesh = front;
  const auto count = std::uint32_t(front.positions.size());
  for (const Vec3 position : front.positions) mesh.positions.push_back(position * Vec3(1, 1, -1));
  for (const Vec3 normal : front.normals) mesh.normals.push_back(normal * Vec3(1, 1, -1));
  for (const auto& [a, b, c] : front.triangles) mesh.triangles.push_back({a + count, c + count, b + count});
  return mesh;
}

}  // namespace

Figure roundedHeart(Vec2 size) {
  static const auto model = std::make_shared<const Model>(wholeHeart());
  return {model, Affine::scaling({size, std::sqrt(std::abs(size.x * size.y))})};
}

}  // namespace heartloop::world
