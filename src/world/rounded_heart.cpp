/// The heart curve, blown up like a balloon.
#include <heartloop/draw/shapes.h>
#include <heartloop/world/shapes.h>

namespace heartloop::world {
namespace {

using Point = glm::dvec2;

/// About how long the side of a triangle is, for a half-width of 1.
constexpr double side = 0.07;

constexpr int rings = 16;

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

/// Over each point inside the curve, z² is in proportion to the clearance.
class Balloon {
 public:
  struct Vertex {
    double angle;  ///< Of the curve's point that lies straight out from the hub.
    glm::dvec3 position, normal;
  };

  Balloon() {
    constexpr int corners = 160;
    for (int corner = 0; corner < corners; ++corner) outline_.push_back(heartPoint(2 * pi * corner / corners));
    scale_ = plumpness * plumpness / clearance(hub, outline_);
  }

  /// The right half of the curve, shrunk towards the hub to `share` of its size, in even steps from notch to tip.
  /// Even triangles cost rays far less than the slivers that even angles would give.
  [[nodiscard]] std::vector<Vertex> halfRing(double share) const {
    constexpr int fine = 400;
    std::vector<double> lengths{0};
    for (int step = 1; step <= fine; ++step) {
      lengths.push_back(lengths.back() +
                        share * glm::distance(heartPoint(pi * step / fine), heartPoint(pi * (step - 1) / fine)));
    }
    const int pieces = int(std::ceil(lengths.back() / side));
    std::vector<Vertex> ring{vertexAt(0, share)};
    for (int piece = 1; piece <= pieces; ++piece) {
      const auto step = std::ranges::lower_bound(lengths, lengths.back() * piece / pieces) - lengths.begin();
      ring.push_back(vertexAt(piece == pieces ? pi : pi * double(step) / fine, share));
    }
    ring.back().position.x = 0;
    ring.front().normal.x = ring.back().normal.x = 0;
    return ring;
  }

 private:
  [[nodiscard]] Vertex vertexAt(double angle, double share) const {
    constexpr double step = 1e-4;
    const Point point = glm::mix(hub, heartPoint(angle), share);
    if (share == 1) {
      const Point way = heartPoint(angle + step) - heartPoint(angle - step);
      const Point out = angle == 0 ? Point(0, 1) : angle == pi ? Point(0, -1) : Point(-way.y, way.x);
      return {angle, {point, 0}, {out, 0}};
    }
    const auto squaredAt = [&](Point offset) { return scale_ * clearance(point + offset, outline_); };
    const double squared = squaredAt({0, 0});
    const Point rise(squaredAt({step, 0}) - squared, squaredAt({0, step}) - squared);
    return {angle, {point, std::sqrt(squared)}, {-rise / step, 2 * std::sqrt(squared)}};
  }

  std::vector<Point> outline_;
  double scale_;
};

/// The front right one: rings about the hub, each stitched to the one inside it.
Mesh quarterOfHeart() {
  const Balloon balloon;
  Mesh mesh;
  std::vector<double> angles;
  for (std::uint32_t ring = 0, innerStart = 0; ring <= rings; ++ring) {
    const auto outerStart = std::uint32_t(angles.size());
    for (const auto& [angle, position, normal] : balloon.halfRing(std::sin(pi / 2 * ring / rings))) {
      angles.push_back(angle);
      mesh.positions.emplace_back(position);
      mesh.normals.emplace_back(glm::normalize(normal));
    }
    for (std::uint32_t inner = innerStart, outer = outerStart; inner + 1 < outerStart || outer + 1 < angles.size();) {
      const bool stepsOuter =
          inner + 1 == outerStart || (outer + 1 < angles.size() && angles[outer + 1] <= angles[inner + 1]);
      mesh.triangles.push_back({inner, stepsOuter ? outer + 1 : inner + 1, outer});
      ++(stepsOuter ? outer : inner);
    }
    innerStart = outerStart;
  }
  return mesh;
}

/// `half` and its mirror image, in which `flip` multiplies every vector.
Mesh withMirrorImage(const Mesh& half, Vec3 flip) {
  Mesh mesh = half;
  const auto count = std::uint32_t(half.positions.size());
  for (const Vec3 position : half.positions) mesh.positions.push_back(position * flip);
  for (const Vec3 normal : half.normals) mesh.normals.push_back(normal * flip);
  for (const auto& [a, b, c] : half.triangles) mesh.triangles.push_back({a + count, c + count, b + count});
  return mesh;
}

}  // namespace

Figure roundedHeart(Vec2 size) {
  static const auto model =
      std::make_shared<const Model>(withMirrorImage(withMirrorImage(quarterOfHeart(), {-1, 1, 1}), {1, 1, -1}));
  return {model, Affine::scaling({size, std::sqrt(std::abs(size.x * size.y))})};
}

}  // namespace heartloop::world
