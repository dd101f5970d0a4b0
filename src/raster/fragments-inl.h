/// From the facets that a block sees back to points on their triangles.
#if defined(HEARTLOOP_RASTER_FRAGMENTS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HEARTLOOP_RASTER_FRAGMENTS_INL_H
#undef HEARTLOOP_RASTER_FRAGMENTS_INL_H
#else
#define HEARTLOOP_RASTER_FRAGMENTS_INL_H
#endif

#include "raster/depths-inl.h"
#include "raster/frame.h"
#include "world/corners-inl.h"
#include "world/surface-inl.h"

HWY_BEFORE_NAMESPACE();
namespace heartloop::world::HWY_NAMESPACE {

/// Weights come from where each sample's line of sight meets the whole triangle, so they are correct in perspective
/// and owe nothing to clipping.
class Fragments {
 public:
  /// The lanes that see one facet.
  struct Run {
    Mask lanes;
    const Facet* facet;
    const Piece* piece;
  };

  /// `facets` counts in `bin`, and `lanes` must have a lane.
  HWY_INLINE Fragments(const RasterFrame& frame, std::span<const Facet* const> bin, Ints facets, Mask lanes,
                       const Vec2s& samples)
      : lanes(lanes), samples(samples), frame_(frame) {
    Ints pieces = 0;
    forEachValue(facets, lanes, [&](int index, Mask alike) HWY_ATTR {
      const Facet& facet = *bin[index];
      const Piece& piece = frame.plan.pieces[facet.piece];
      runs_[runCount_++] = {alike, &facet, &piece};
      take(alike, positions, piece.mesh().positions.data(), facet.vertices);
      assign(alike, pieces, facet.piece);
    });
    forEachValue(pieces, lanes, [&](int index, Mask alike) HWY_ATTR { groups_[groupCount_++] = {alike, index}; });
    if (!onlyPlane()) weigh();
  }

  template <class Visit>
  HWY_INLINE void forEachRun(Visit&& visit) const {
    for (int run = 0; run < runCount_; ++run) visit(runs_[run]);
  }

  /// Calls `visit(piece, lanes)`.
  template <class Visit>
  HWY_INLINE void forEachPiece(Visit&& visit) const {
    for (int group = 0; group < groupCount_; ++group) {
      visit(frame_.plan.pieces[groups_[group].piece], groups_[group].lanes);
    }
  }

  HWY_INLINE static void take(Mask lanes, Corners& corners, const Vec3* table, const Mesh::Triangle& entries) {
    assign(lanes, corners.a, table[entries[0]]);
    assign(lanes, corners.b, table[entries[1]]);
    assign(lanes, corners.c, table[entries[2]]);
  }

  /// The corners as each sample sees them: x and y are 0 on its line of sight, and z is their Screen::divisor.
  [[nodiscard]] HWY_INLINE Corners seenCorners() const {
    Corners seen = positions;
    forEachPiece([&](const Piece& piece, Mask alike) HWY_ATTR {
      assign(alike, seen.a, mapPoint(piece.roughlyToClip, seen.a));
      assign(alike, seen.b, mapPoint(piece.roughlyToClip, seen.b));
      assign(alike, seen.c, mapPoint(piece.roughlyToClip, seen.c));
    });
    const Screen& screen = frame_.screen;
    const auto sheared = [&](const Vec3s& point) HWY_ATTR {
      const Floats divisor = screen.parallel ? 1 : point.z;
      return Vec3s(point.x - (samples.x - screen.center.x) * divisor, point.y - (samples.y - screen.center.y) * divisor,
                   divisor);
    };
    return {sheared(seen.a), sheared(seen.b), sheared(seen.c)};
  }

  /// Fills in all of `surface`, and gives the distance to it.
  HWY_INLINE Floats locate(const Sight& sight, Surface& surface) const {
    surface.lanes = lanes;
    surface.toViewer = -sight.rays.direction;
    onlyPlane() ? placeOnPlane(sight, surface) : placeOnTriangles(sight, surface);
    const Floats distance = max(dot(surface.position - sight.rays.origin, sight.rays.direction), 0);
    surface.tolerance += roundingAlong(sight.rays, distance);
    return distance;
  }

  /// Where `rays` meet a piece that is a plane, in its own space.
  HWY_INLINE static Vec3s onPlane(const Piece& piece, const Rays& rays) {
    const Rays own = mapRays(piece.toLocal, rays);
    const Vec3s point = own.at(abs(own.origin.y * finiteReciprocal(own.direction.y)));
    return {point.x, 0, point.z};
  }

  Mask lanes;
  Vec2s samples;
  Corners positions{Vec3(0), Vec3(0), Vec3(0)};  ///< In each piece's own space.
  Vec3s weights = Vec3(0);

 private:
  struct PieceLanes {
    Mask lanes;
    int piece;
  };

  /// A floor fills much of many pictures, and needs no weights.
  [[nodiscard]] HWY_INLINE bool onlyPlane() const { return groupCount_ == 1 && runs_[0].piece->endless; }

  HWY_INLINE void placeOnPlane(const Sight& sight, Surface& surface) const {
    const Piece& plane = *runs_[0].piece;
    const Object& object = frame_.stage.objects[plane.object];
    const bool under = runs_[0].facet->fromBehind;
    surface.entering = everyLane(!under);
    surface.object = plane.object;
    surface.triangle = 0;
    surface.coat = object.coat;
    surface.position = mapPoint(plane.toWorld, onPlane(plane, sight.rays));
    surface.normal = surface.face = under ? -object.shortcut.vector : object.shortcut.vector;
    surface.tolerance = object.tolerance;
  }

  HWY_INLINE void placeOnTriangles(const Sight& sight, Surface& surface) const {
    Corners normals{Vec3(0), Vec3(0), Vec3(0)};
    Floats side = 1;
    Ints triangle = 0;
    Ints coat = 0;
    forEachRun([&](const Run& run) HWY_ATTR {
      const Mesh& mesh = run.piece->mesh();
      if (!mesh.normals.empty()) take(run.lanes, normals, mesh.normals.data(), run.facet->vertices);
      assign(run.lanes, side, run.facet->fromBehind ? -1.0F : 1.0F);
      assign(run.lanes, triangle, run.facet->triangle);
      assign(run.lanes, coat, frame_.stage.objects[run.piece->object].coatOf(run.facet->triangle));
    });

    Vec3s position = positions.blend(weights);
    Vec3s face = normalize(positions.area());
    Vec3s smooth = normals.blend(weights);
    assign(~(dot(smooth, smooth) > 0), smooth, face);
    const Floats sag = sagOf(normals);
    Floats lift = 0;
    Floats tolerance = 0;
    Mask flat = everyLane(false);
    Ints object = 0;
    forEachPiece([&](const Piece& piece, Mask alike) HWY_ATTR {
      assign(alike, position, mapPoint(piece.toWorld, piece.endless ? onPlane(piece, sight.rays) : position));
      assign(alike, face, unmapNormal(piece.toLocal, face));
      assign(alike, smooth, unmapNormal(piece.toLocal, smooth));
      assign(alike, tolerance, frame_.stage.objects[piece.object].tolerance);
      assign(alike, object, piece.object);
      if (piece.lifted) assign(alike, lift, sag);
      if (piece.shading == Shading::flat) flat |= alike;
    });

    const Floats perLength = inverseSqrt(dot(face, face));
    surface.object = object;
    surface.triangle = triangle;
    surface.coat = coat;
    surface.position = position;
    surface.face = face * (perLength * side);
    const Floats agreement = dot(smooth, surface.face);
    surface.entering = agreement > 0;
    surface.normal = select(flat, surface.face, normalize(smooth) * withSignOf(1, agreement));
    surface.tolerance = tolerance + lift * perLength;
  }

  HWY_INLINE void weigh() {
    const auto [a, b, c] = seenCorners();
    const Vec3s areas(b.x * c.y - b.y * c.x, c.x * a.y - c.y * a.x, a.x * b.y - a.y * b.x);
    // Snapping can put a sample just outside its triangle, which for a sliver is far outside.
    const Vec3s inside = areas * withSignOf(1, areas.x + areas.y + areas.z);
    const Vec3s kept(max(inside.x, 0), max(inside.y, 0), max(inside.z, 0));
    const Floats sum = kept.x + kept.y + kept.z;
    weights = select(sum > 0, kept * (1 / sum), Vec3(1 / 3.0F));

    forEachPiece([&, a = a, b = b](const Piece& piece, Mask alike) HWY_ATTR {
      if (piece.style != Style::wireframe) return;
      const Vec2s way{b.x - a.x, b.y - a.y};
      const Floats along = saturate(-(a.x * way.x + a.y * way.y) / (way.x * way.x + way.y * way.y));
      assign(alike, weights, Vec3s(1 - along, along, 0));
    });
  }

  /// Twice as far as a smooth surface through the corners, with these normals, stands off the triangle.
  [[nodiscard]] HWY_INLINE Floats sagOf(const Corners& normals) const {
    return weights.x * weights.y * abs(dot(normals.a - normals.b, positions.a - positions.b)) +
           weights.y * weights.z * abs(dot(normals.b - normals.c, positions.b - positions.c)) +
           weights.z * weights.x * abs(dot(normals.c - normals.a, positions.c - positions.a));
  }

  const RasterFrame& frame_;
  std::array<Run, laneCount> runs_;
  std::array<PieceLanes, laneCount> groups_;
  int runCount_ = 0;
  int groupCount_ = 0;
};

}  // namespace heartloop::world::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
