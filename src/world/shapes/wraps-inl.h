/// Ways to lay a picture on a surface, which several shapes share. Seen from outside, none is mirrored.
#if defined(HEARTLOOP_WORLD_SHAPES_WRAPS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HEARTLOOP_WORLD_SHAPES_WRAPS_INL_H
#undef HEARTLOOP_WORLD_SHAPES_WRAPS_INL_H
#else
#define HEARTLOOP_WORLD_SHAPES_WRAPS_INL_H
#endif

#include "world/shapes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace heartloop::world::HWY_NAMESPACE {

/// From 0 to 1 round the y axis, with the middle of the picture facing +z.
HWY_INLINE Floats longitude(const Vec3s& point) { return 0.5F + turnsOf(point.z, point.x); }

/// By longitude and latitude about the origin.
HWY_INLINE Unwrapped onGlobe(const Vec3s& p) {
  return {longitude(p), 0.5F + 2 * turnsOf(sqrt(p.x * p.x + p.z * p.z), p.y), true};
}

/// Once on each face of `box`, whichever `normal` is nearest to.
HWY_INLINE Unwrapped onFaces(const Bounds& box, const Vec3s& point, const Vec3s& normal) {
  const Vec3s p = (point - box.center()) * (1.0F / glm::max(box.size(), 1e-30F));
  const Vec3s lean = abs(normal);
  const Mask front = lean.z >= max(lean.x, lean.y);
  const Mask top = ~front & (lean.y > lean.x);
  const Floats u = select(front, p.x * withSignOf(1, normal.z), select(top, p.x, -p.z * withSignOf(1, normal.x)));
  return {0.5F + u, 0.5F + select(top, -p.z * withSignOf(1, normal.y), p.y)};
}

}  // namespace heartloop::world::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
