/// A packet of rays, and the stretches of them that lie inside the simplest solids.
#if defined(HEARTLOOP_WORLD_RAYS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HEARTLOOP_WORLD_RAYS_INL_H
#undef HEARTLOOP_WORLD_RAYS_INL_H
#else
#define HEARTLOOP_WORLD_RAYS_INL_H
#endif

#include "world/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace heartloop::world::HWY_NAMESPACE {

struct Rays {
  Vec3s origin;
  Vec3s direction;  ///< A unit vector in the world. In a shape's own space it has whatever length keeps t the same.

  [[nodiscard]] HWY_INLINE Vec3s at(Floats t) const { return origin + direction * t; }

  /// The t that comes nearest to (0, 0, 0). Equations that start there keep their precision however far the eye is.
  [[nodiscard]] HWY_INLINE Floats closestApproach() const {
    return -dot(origin, direction) / dot(direction, direction);
  }
};

HWY_INLINE Rays mapRays(const Affine& map, const Rays& rays) {
  return {mapPoint(map, rays.origin), mapDirection(map, rays.direction)};
}

/// How far rounding may have moved the point at `t`.
HWY_INLINE Floats roundingAlong(const Rays& rays, Floats t) { return (largest(abs(rays.origin)) + t) * 1e-6F; }

/// The t from `enter` to `exit`, which may be negative.
struct Span {
  Floats enter, exit;

  [[nodiscard]] HWY_INLINE Mask exists() const { return enter <= exit; }

  /// Whether some of it lies from 0 to `far`.
  [[nodiscard]] HWY_INLINE Mask within(Floats far) const { return max(enter, 0) <= min(exit, far); }
};

HWY_INLINE Span overlap(const Span& a, const Span& b) { return {max(a.enter, b.enter), min(a.exit, b.exit)}; }

/// Huge in place of infinite, so that multiplying it by 0 gives 0.
HWY_INLINE Floats finiteReciprocal(Floats a) { return 1 / withSignOf(max(abs(a), 1e-18F), a); }

/// How much t it takes to go 1 along each axis.
HWY_INLINE Vec3s paceOf(const Rays& rays) {
  return {finiteReciprocal(rays.direction.x), finiteReciprocal(rays.direction.y), finiteReciprocal(rays.direction.z)};
}

/// Where origin + t / pace lies from `low` to `high`.
HWY_INLINE Span slabSpan(Floats origin, Floats pace, float low, float high) {
  const Floats a = (low - origin) * pace;
  const Floats b = (high - origin) * pace;
  return {min(a, b), max(a, b)};
}

HWY_INLINE Span boxSpan(const Vec3s& origin, const Vec3s& pace, const Bounds& box) {
  return overlap(
      overlap(slabSpan(origin.x, pace.x, box.min.x, box.max.x), slabSpan(origin.y, pace.y, box.min.y, box.max.y)),
      slabSpan(origin.z, pace.z, box.min.z, box.max.z));
}

HWY_INLINE Span boxSpan(const Rays& rays, const Bounds& box) { return boxSpan(rays.origin, paceOf(rays), box); }

/// How rays of unit direction go past a point.
struct Passage {
  Floats t;            ///< Where they come nearest.
  Floats missSquared;  ///< The square of the distance there.

  [[nodiscard]] HWY_INLINE Mask comesWithin(float radius) const { return missSquared < radius * radius; }

  /// Inside the ball of `radius`. It means something only where the rays come within that.
  [[nodiscard]] HWY_INLINE Span span(float radius) const {
    const Floats half = sqrt(max(radius * radius - missSquared, 0));
    return {t - half, t + half};
  }
};

HWY_INLINE Passage passage(const Rays& rays, const Vec3s& point) {
  const Vec3s toPoint = point - rays.origin;
  const Floats t = dot(toPoint, rays.direction);
  const Vec3s miss = toPoint - rays.direction * t;
  return {t, dot(miss, miss)};
}

}  // namespace heartloop::world::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
