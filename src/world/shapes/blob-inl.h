/// The blob. Each ball has an aura, and a point is as deep in it as it is nearer than `reach` to the ball's surface.
/// The blob is where the fourth powers of those depths sum to more than reach⁴. So a lone ball keeps its size, the
/// order of the balls does not matter, and a ray can forget the balls whose auras it misses.
#if defined(HEARTLOOP_WORLD_SHAPES_BLOB_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HEARTLOOP_WORLD_SHAPES_BLOB_INL_H
#undef HEARTLOOP_WORLD_SHAPES_BLOB_INL_H
#else
#define HEARTLOOP_WORLD_SHAPES_BLOB_INL_H
#endif

#include <tuple>

#include "world/geometry.h"
#include "world/shaft-inl.h"
#include "world/shapes/roots-inl.h"
#include "world/shapes/wraps-inl.h"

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

/// Calls `visit(ball)` once for each ball whose aura `rays` may meet from 0 to `far`. Some lane must take part.
template <class Visit>
HWY_INLINE void forEachBallNear(const Blob& blob, const Object& object, const Rays& rays, Floats far, Visit&& visit) {
  if (!object.pieces) {
    for (const Blob::Ball& ball : blob.balls) visit(ball);
    return;
  }
  std::ignore = Shaft({rays, far >= 0}, largestLane(far)).meetsAny(*object.pieces, [&](Hierarchy::Child leaf) HWY_ATTR {
    for (const std::uint32_t ball : std::span(object.pieces->order).subspan(leaf.first(), leaf.count()))
      visit(blob.balls[ball]);
    return false;
  });
}

/// The balls whose auras a packet of rays, of unit direction, passes through before `far`.
class Auras {
 public:
  HWY_INLINE Auras(const Blob& blob, const Object& object, const Rays& rays, Floats far) : reach_(reachOf(blob)) {
    met_.reserve(usualCount);
    forEachBallNear(blob, object, rays, far, [&](const Blob::Ball& ball) HWY_ATTR {
      const float aura = ball.radius + reach_;
      const Passage pass = passage(rays, ball.center);
      if (any(pass.comesWithin(aura) & (pass.t > -aura) & (pass.t - aura < far) & (far > 0))) met_.push_back(&ball);
    });
  }

  [[nodiscard]] std::span<const Blob::Ball* const> balls() const { return met_; }

  /// The size of the smallest thing that they can form.
  [[nodiscard]] float finest() const {
    float radius = infinity;
    for (const Blob::Ball* ball : balls()) radius = std::min(radius, ball->radius);
    return std::max(radius, 0.1F * reach_);
  }

  /// The stretch of `rays` outside which there is no surface.
  [[nodiscard]] HWY_INLINE Span stretchOf(const Rays& rays) const {
    Span all{infinity, -infinity};
    for (const Blob::Ball* ball : balls()) {
      const float radius = 1.001F * (ball->radius + swellOf(reach_, met_.size()));
      const Passage pass = passage(rays, ball->center);
      const Span span = pass.span(radius);
      const Mask meets = pass.comesWithin(radius) & (span.exit > 0);
      assign(meets, all.enter, min(all.enter, span.enter));
      assign(meets, all.exit, max(all.exit, span.exit));
    }
    return all;
  }

  /// About the distance to the surface, and negative inside.
  [[nodiscard]] HWY_INLINE Slope distance(const Rays& rays, Floats t) const {
    const Vec3s p = rays.at(t);
    Floats sum = 1e-30F;
    Floats change = 0;
    Floats nearest = infinity;
    for (const Blob::Ball* ball : balls()) {
      const Vec3s away = p - ball->center;
      const Floats squared = dot(away, away) + 1e-30F;
      const Floats gap = sqrt(squared) - ball->radius;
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
  static constexpr std::size_t usualCount = 64;

  float reach_;
  std::vector<const Blob::Ball*> met_;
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
  const float caution = 1 / std::sqrt(std::sqrt(float(std::min<std::size_t>(auras.balls().size(), 4))));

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
  forEachBallNear(blob, at.object, {at.point, Vec3(0)}, select(at.lanes, 0.0F, retired),
                  [&](const Blob::Ball& ball) HWY_ATTR {
                    const Vec3s away = at.point - ball.center;
                    const Floats squared = dot(away, away) + 1e-30F;
                    if (none(at.lanes & (squared < square(ball.radius + reach)))) return;
                    const Floats gap = sqrt(squared);
                    const Floats depth = max(1 - (gap - ball.radius) * (1 / reach), 0);
                    sum += away * (depth * depth * depth / gap);
                  });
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
