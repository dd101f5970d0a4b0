/// The blob. Each ball has an aura, and a point is as deep in it as it is nearer than `reach` to the ball's surface.
/// The blob is where the fourth powers of those depths sum to more than reach⁴. So a lone ball keeps its size, the
/// order of the balls does not matter, and a ray can forget the balls whose auras it misses.
#if defined(HEARTLOOP_WORLD_SHAPES_BLOB_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HEARTLOOP_WORLD_SHAPES_BLOB_INL_H
#undef HEARTLOOP_WORLD_SHAPES_BLOB_INL_H
#else
#define HEARTLOOP_WORLD_SHAPES_BLOB_INL_H
#endif

#include "world/geometry.h"
#include "world/shapes/roots-inl.h"
#include "world/shapes/wraps-inl.h"
#include "world/walk-inl.h"

HWY_BEFORE_NAMESPACE();
namespace heartloop::world::HWY_NAMESPACE {

/// Its balls are its children.
inline Form form(Blob& blob) { return {"blob", {{"blend", &blob.blend}}}; }

/// Two equal depths of 0.841 reach are enough, and the rest of the reach is to be a quarter of the blend.
inline float reachOf(const Blob& blob) {
  // With no blend at all, an aura must still be thicker than the error of a hit.
  const auto ball = std::ranges::find_if(blob.balls, [](const Blob::Ball& each) { return each.radius > 0; });
  return std::max(1.571F * blob.blend, ball == blob.balls.end() ? 0 : 0.01F * ball->radius);
}

/// The farthest that the surface of `count` balls can stand off them.
inline float swellOf(float reach, std::size_t count) { return reach * (1 - 1 / std::sqrt(std::sqrt(float(count)))); }

inline Extent extent(const Blob& blob) {
  constexpr std::size_t fewBalls = 32;
  const float reach = reachOf(blob);
  if (!(reach > 0)) return {};
  Extent extent;
  const float swell = swellOf(reach, blob.balls.size());
  for (const Blob::Ball& ball : blob.balls) extent.bounds.add(Bounds::around(ball.center, Vec3(ball.radius + swell)));
  if (blob.balls.size() <= fewBalls || !std::isfinite(glm::length(extent.bounds.size() + reach))) return extent;
  for (const Blob::Ball& ball : blob.balls)
    extent.pieces.push_back(Bounds::around(ball.center, Vec3(ball.radius + reach)));
  return extent;
}

/// Calls `visit(ball, lanes)` for the balls whose auras those lanes may meet from 0 to `far`, once for each lane.
template <class Visit>
HWY_INLINE void forEachBallNear(const Blob& blob, const Object& object, const Rays& rays, Floats far, Visit&& visit) {
  if (!object.pieces) {
    for (const Blob::Ball& ball : blob.balls) visit(ball, far >= 0);
    return;
  }
  const std::span<const std::uint32_t> order = object.pieces->order;
  walk(*object.pieces, order.data(), rays.origin, paceOf(rays), far, [&](Hierarchy::Child leaf, Mask lanes) HWY_ATTR {
    for (const std::uint32_t ball : order.subspan(leaf.first(), leaf.count())) visit(blob.balls[ball], lanes);
  });
}

/// The balls whose auras a packet of rays, of unit direction, passes through before `far`. Among many small balls each
/// ray meets different ones, so they lie in rows that hold a ball for each lane.
class Auras {
 public:
  HWY_INLINE Auras(const Blob& blob, const Object& object, const Rays& rays, Floats far) : reach_(reachOf(blob)) {
    Floats rowsTaken = 0;
    forEachBallNear(blob, object, rays, far, [&](const Blob::Ball& ball, Mask lanes) HWY_ATTR {
      const float aura = ball.radius + reach_;
      const Passage pass = passage(rays, ball.center);
      lanes &= pass.comesWithin(aura) & (pass.t > -aura) & (pass.t - aura < far);
      if (none(lanes)) return;
      const float row = largestLane(select(lanes, rowsTaken, 0))[0];
      assign(lanes, rowsTaken, row + 1);
      place(ball, lanes, std::size_t(row));
    });
  }

  [[nodiscard]] std::size_t rowCount() const { return rows_.size(); }

  /// The size of the smallest thing that they can form.
  [[nodiscard]] float finest() const { return std::max(leastRadius_, 0.1F * reach_); }

  /// The stretch of `rays` outside which there is no surface.
  [[nodiscard]] HWY_INLINE Span stretchOf(const Rays& rays) const {
    const float swell = swellOf(reach_, rowCount());
    Span all{infinity, -infinity};
    for (const Row& row : rows_) {
      const Passage pass = passage(rays, row.center());
      const Floats halfSquared = square(1.001F * max(row.radius() + swell, 0)) - pass.missSquared;
      const Floats half = sqrt(max(halfSquared, 0));
      const Mask meets = (halfSquared > 0) & (pass.t + half > 0);
      assign(meets, all.enter, min(all.enter, pass.t - half));
      assign(meets, all.exit, max(all.exit, pass.t + half));
    }
    return all;
  }

  /// About the distance to the surface, and negative inside.
  [[nodiscard]] HWY_INLINE Slope distance(const Rays& rays, Floats t) const {
    const Vec3s p = rays.at(t);
    Floats sum = 1e-30F;
    Floats change = 0;
    Floats nearest = infinity;
    for (const Row& row : rows_) {
      const Vec3s away = p - row.center();
      const Floats squared = dot(away, away) + 1e-30F;
      const Floats gap = sqrt(squared) - row.radius();
      const Floats depth = max(1 - gap * (1 / reach_), 0);
      const Floats cubed = depth * depth * depth;
      sum += cubed * depth;
      change += cubed * dot(away, rays.direction) * roughInverseSqrt(squared);
      nearest = min(nearest, gap);
    }
    const Floats norm = sqrt(sqrt(sum));
    return {reach_ * (1 - norm) + max(nearest - reach_, 0), change * norm / sum};
  }

 private:
  struct Row {
    /// The radius in a lane that has no ball, which puts its surface out of reach.
    static constexpr float vacant = -1e30F;

    [[nodiscard]] HWY_INLINE Floats part(int index) const { return Floats::load(parts[index].data()); }
    [[nodiscard]] HWY_INLINE Vec3s center() const { return {part(0), part(1), part(2)}; }
    [[nodiscard]] HWY_INLINE Floats radius() const { return part(3); }

    std::array<std::array<float, laneCount>, 4> parts;
  };

  /// `index` may be one past the last row.
  HWY_INLINE void place(const Blob::Ball& ball, Mask lanes, std::size_t index) {
    constexpr std::size_t usualRows = 16;
    rows_.reserve(usualRows);
    if (index == rows_.size()) Floats(Row::vacant).store(rows_.emplace_back().parts[3].data());
    Row& row = rows_[index];
    const std::array values{ball.center.x, ball.center.y, ball.center.z, ball.radius};
    for (int part = 0; part < 4; ++part) select(lanes, values[part], row.part(part)).store(row.parts[part].data());
    leastRadius_ = std::min(leastRadius_, ball.radius);
  }

  float reach_;
  float leastRadius_ = infinity;
  std::vector<Row> rows_;
};

HWY_FLATTEN inline void intersect(const Blob& blob, const Rays& rays, Probe& probe) {
  if (none(probe.far >= 0)) return;
  const Floats pace = length(rays.direction);
  Rays ray{rays.origin, rays.direction * (1 / pace)};
  const Auras auras(blob, probe.stage.objects[probe.current], ray, probe.far * pace);
  const Span stretch = auras.stretchOf(ray);
  Mask lanes = stretch.within(probe.far * pace);
  if (none(lanes)) return;

  // Starting afresh just outside keeps the steps from being lost in rounding.
  const Floats start = max(stretch.enter - 4 * roundingAlong(ray, stretch.enter), 0);
  ray.origin = ray.at(start);
  const auto distance = [&](Floats t) HWY_ATTR { return auras.distance(ray, t); };
  const auto goesOn = [&](Floats t) HWY_ATTR { return start + t < min(stretch.exit, probe.far * pace); };
  const float finest = auras.finest();
  const float caution = 1 / std::sqrt(std::sqrt(float(std::min<std::size_t>(auras.rowCount(), 4))));

  // March until the sign changes. Only a grazing ray could step over a sliver, so the others take longer steps.
  constexpr int maxSteps = 4096;
  Floats t = 0;
  Slope here = distance(t);
  for (int steps = 0; any(lanes) && steps < maxSteps;) {
    Floats before = t;
    Floats valueBefore = here.value;
    Mask crosses = everyLane(false);
    for (Mask marching = lanes; any(marching) && steps < maxSteps; ++steps) {
      assign(marching, before, t);
      assign(marching, valueBefore, here.value);
      assign(marching, t, t + max(abs(here.value) * caution, finest * clamp(abs(here.change), 0.04F, 0.3F)));
      here = distance(t);
      crosses |= marching & ((here.value < 0) ^ (valueBefore < 0));
      marching &= ~crosses & goesOn(t);
    }
    const Floats guess = mix(before, t, valueBefore / (valueBefore - here.value));
    const Mask entering = here.value < 0;
    const Floats outside = select(entering, before, t);
    const Floats inside = select(entering, t, before);
    probe.offer(crosses, (start + rootBetween(outside, inside, guess, crosses, 2e-4F * finest, distance)) / pace);
    lanes = crosses & goesOn(t);
  }
}

inline Vec3s normal(const Blob& blob, const Contact& at) {
  const float reach = reachOf(blob);
  Vec3s sum(Floats(0));
  const auto addSlope = [&](const Blob::Ball& ball, Mask lanes) HWY_ATTR {
    const Vec3s away = at.point - ball.center;
    const Floats squared = dot(away, away) + 1e-30F;
    if (none(lanes & (squared < square(ball.radius + reach)))) return;
    const Floats gap = sqrt(squared);
    const Floats depth = max(1 - (gap - ball.radius) * (1 / reach), 0);
    sum += away * (depth * depth * depth / gap);
  };
  forEachBallNear(blob, at.object, {at.point, Vec3(0)}, select(at.lanes, 0.0F, retired), addSlope);
  return sum;
}

/// As on a sphere about its middle.
inline Unwrapped unwrap(const Blob&, const Contact& at, const Vec3s&) {
  return onGlobe(at.point - at.object.ownBounds.center());
}

inline Mesh mesh(const Blob&, int) { return {}; }

}  // namespace heartloop::world::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
