/// The sphere.
#if defined(HEARTLOOP_WORLD_SHAPES_SPHERE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HEARTLOOP_WORLD_SHAPES_SPHERE_INL_H
#undef HEARTLOOP_WORLD_SHAPES_SPHERE_INL_H
#else
#define HEARTLOOP_WORLD_SHAPES_SPHERE_INL_H
#endif

#include "world/geometry.h"
#include "world/revolve.h"
#include "world/shapes/wraps-inl.h"

HWY_BEFORE_NAMESPACE();
namespace heartloop::world::HWY_NAMESPACE {

inline Form form(Sphere& sphere) { return {"sphere", {{"radius", &sphere.radius}}}; }

inline Extent extent(const Sphere& sphere) {
  return {.bounds = sphere.radius > 0 ? Bounds::around(Vec3(0), Vec3(sphere.radius)) : Bounds(), .convex = true};
}

inline void intersect(const Sphere& sphere, const Rays& rays, Probe& probe) {
  const Floats pace = inverseSqrt(dot(rays.direction, rays.direction));
  const Passage pass = passage({rays.origin, rays.direction * pace}, Vec3(0));
  const Span span = pass.span(sphere.radius);
  probe.offer(pass.comesWithin(sphere.radius), {span.enter * pace, span.exit * pace});
}

inline Vec3s normal(const Sphere&, const Contact& at) { return at.point; }

inline Unwrapped unwrap(const Sphere&, const Contact& at, const Vec3s&) { return onGlobe(at.point); }

inline Mesh mesh(const Sphere& sphere, int segments) {
  Mesh mesh;
  revolve(arcProfile({0, 0}, sphere.radius, 0.5, (segments + 1) / 2), segments, mesh);
  return mesh;
}

inline Standard standard(const Sphere& sphere) { return {Sphere{1}, Vec3(sphere.radius)}; }

}  // namespace heartloop::world::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
