/// The heart curve, blown up like a balloon.
#include <heartloop/draw/shapes.h>
#include <heartloop/world/shapes.h>

#include <utility>

namespace heartloop::world {
namespace {

using Point = glm::dvec2;

/// The shortest that a side of a triangle is along a ring, for a half-width of 1.
constexpr double shortestSide = 0.008;

/// How finely the surface is cut.
struct Grain {
  double side = 0.1;  ///< The longest along a ring.
  double turn = 0.3;  ///< A bend of this many radians counts for as much as a side.
  std::uint32_t rings = 14;
};

/// The thickest place. Every point of the curve can be seen from there.
constexpr Point hub{0, -0.03};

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

/// The front right quarter. Over each point inside the curve, z² is in proportion to the clearance.
class Balloon {
 public:
  explicit Balloon(Grain grain) : grain_(grain) {
    for (int corner = 0; corner < 2 * spokes; ++corner) outline_.push_back(rim(corner));
    scale_ = plumpness * plumpness / clearance(hub, outline_);
    for (int spoke = 0; spoke <= spokes; ++spoke) {
      for (int station = 1; station < stations; ++station) {
        const double height = std::sqrt(std::max(heightSquared(onSpoke(spoke, station)), 0.0));
        latitudes_[spoke][station] = std::asin(std::min(height / plumpness, 1.0));
      }
      latitudes_[spoke].back() = pi / 2;
    }
  }

  /// Contour lines from the outline up to the hub, each stitched to the one before.
  Mesh mesh() {
    for (std::uint32_t ring = 0, lowerStart = 0; ring <= grain_.rings; ++ring) {
      const auto upperStart = std::uint32_t(mesh_.positions.size());
      ring == grain_.rings ? addInside(hub) : addRing(pi / 2 * ring / grain_.rings);
      if (ring > 0) stitch(lowerStart, upperStart, std::uint32_t(mesh_.positions.size()));
      lowerStart = upperStart;
    }
    return mesh_;
  }

 private:
  /// They run from the right half of the curve to the hub.
  static constexpr int spokes = 80;

  /// The places along a spoke where its height is measured.
  static constexpr int stations = 20;

  static Point rim(double spoke) { return heartPoint(pi * spoke / spokes); }

  [[nodiscard]] double heightSquared(Point point) const { return scale_ * clearance(point, outline_); }

  /// Height grows as the root of the way from the rim, so the stations crowd there.
  static Point onSpoke(int spoke, double station) {
    const Point end = rim(spoke) * Point(spoke < spokes ? 1 : 0, 1);
    return glm::mix(end, hub, station * station / (stations * stations));
  }

  /// Where a spoke first reaches `latitude`, which grows nearly evenly between two stations.
  [[nodiscard]] Point pointAt(int spoke, double latitude) const {
    const std::array<double, stations + 1>& known = latitudes_[spoke];
    int station = 0;
    while (known[station + 1] <= latitude) ++station;
    return onSpoke(spoke, station + (latitude - known[station]) / (known[station + 1] - known[station]));
  }

  /// In even steps, which cost rays far less than slivers do, but for shorter ones in the bends.
  void addRing(double latitude) {
    std::vector<Point> line;
    std::vector<double> efforts;
    for (int spoke = 0; spoke <= spokes; ++spoke) {
      line.push_back(pointAt(spoke, latitude));
      const auto way = [&](int to) { return glm::normalize(line[to] - line[to - 1]); };
      const double stride = spoke == 0 ? 0 : glm::distance(line[spoke], line[spoke - 1]);
      const double bend = spoke < 2 ? 0 : glm::distance(way(spoke), way(spoke - 1));
      efforts.push_back((spoke == 0 ? 0 : efforts.back()) +
                        std::min(stride / grain_.side + bend / grain_.turn, stride / shortestSide) + 1e-9);
    }
    const int pieces = int(std::ceil(efforts.back()));
    for (int piece = 0, last = -1; piece <= pieces; ++piece) {
      const int spoke =
          int(std::ranges::lower_bound(efforts, efforts.back() * (double(piece) / pieces)) - efforts.begin());
      if (std::exchange(last, spoke) != spoke) latitude == 0 ? addOnRim(line[spoke], spoke) : addInside(line[spoke]);
    }
  }

  void addOnRim(Point point, int spoke) {
    const Point way = rim(spoke + 0.5) - rim(spoke - 0.5);
    mesh_.positions.emplace_back(point, 0);
    mesh_.normals.emplace_back(glm::normalize(point.x == 0 ? Point(0, point.y) : Point(-way.y, way.x)), 0);
  }

  void addInside(Point point) {
    constexpr double step = 1e-7;
    const double squared = heightSquared(point);
    const Point rise(heightSquared(point + Point(step, 0)) - squared, heightSquared(point + Point(0, step)) - squared);
    mesh_.positions.emplace_back(point, std::sqrt(squared));
    mesh_.normals.emplace_back(glm::normalize(glm::dvec3(-rise / step, 2 * std::sqrt(squared))));
  }

  /// Joins two rings by the shorter diagonal each time.
  void stitch(std::uint32_t lower, std::uint32_t upperStart, std::uint32_t end) {
    const auto gap = [&](std::uint32_t a, std::uint32_t b) {
      return glm::distance(mesh_.positions[a], mesh_.positions[b]);
    };
    for (std::uint32_t upper = upperStart; lower + 1 < upperStart || upper + 1 < end;) {
      const bool stepsLower =
          upper + 1 == end || (lower + 1 < upperStart && gap(lower + 1, upper) < gap(lower, upper + 1));
      mesh_.triangles.push_back({upper, stepsLower ? lower + 1 : upper + 1, lower});
      ++(stepsLower ? lower : upper);
    }
  }

  Grain grain_;
  std::vector<Point> outline_;
  double scale_;

  /// At each station of each spoke, the angle whose sine is its share of the full height.
  std::array<std::array<double, stations + 1>, spokes + 1> latitudes_{};

  Mesh mesh_;
};

/// `half` and its mirror image, in which `flip` multiplies every vector.
Mesh withMirrorImage(const Mesh& half, Vec3 flip) {
  Mesh mesh = half;
  const auto count = std::uint32_t(half.positions.size());
  for (const Vec3 position : half.positions) mesh.positions.push_back(position * flip);
  for (const Vec3 normal : half.normals) mesh.normals.push_back(normal * flip);
  for (const auto& [a, b, c] : half.triangles) mesh.triangles.push_back({a + count, c + count, b + count});
  return mesh;
}

Mesh wholeHeart(Grain grain) { return withMirrorImage(withMirrorImage(Balloon(grain).mesh(), {-1, 1, 1}), {1, 1, -1}); }

Mesh heartWithSegments(int segments) {
  constexpr double perimeter = 6.4;
  return wholeHeart({perimeter / segments, infinity, std::uint32_t(std::clamp(segments / 6, 1, 32))});
}

}  // namespace

Figure roundedHeart(Vec2 size) {
  static const auto model = std::make_shared<const Model>(wholeHeart({}));
  return {model, Affine::scaling({size, std::sqrt(std::abs(size.x * size.y))}), 0.007F, heartWithSegments};
}

}  // namespace heartloop::world
