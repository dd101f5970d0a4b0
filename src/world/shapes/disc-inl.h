/// The disc, with or without a hole.
#if defined(HEARTLOOP_WORLD_SHAPES_DISC_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HEARTLOOP_WORLD_SHAPES_DISC_INL_H
#undef HEARTLOOP_WORLD_SHAPES_DISC_INL_H
#else
#define HEARTLOOP_WORLD_SHAPES_DISC_INL_H
#endif

#include "world/geometry.h"
#include "world/revolve.h"
#include "world/shapes/wraps-inl.h"

HWY_BEFORE_NAMESPACE();
namespace heartloop::world::HWY_NAMESPACE {

inline Form form(Disc& disc) { return {"disc", {{"radius", &disc.radius}, {"hole", &disc.hole}}}; }

inline Extent extent(const Disc& disc) {
  return {.bounds = disc.radius > disc.hole ? Bounds::around(Vec3(0), {disc.radius, 0, disc.radius}) : Bounds(),
          .sheet = true,
          .convex = true};
}

inline void intersect(const Disc& disc, const Rays& rays, Probe& probe) {
  const Floats t = -rays.origin.y / rays.direction.y;
  const Vec3s p = rays.at(t);
  const Floats squared = p.x * p.x + p.z * p.z;
  probe.offer((squared <= disc.radius * disc.radius) & (squared >= disc.hole * disc.hole), t);
}

inline Vec3s normal(const Disc&, const Contact&) { return {0, 1, 0}; }

inline Unwrapped unwrap(const Disc&, const Contact& at, const Vec3s&) {
  return onFaces(at.object.ownBounds, at.point, {0, 1, 0});
}

inline Mesh mesh(const Disc& disc, int segments) {
  Mesh mesh;
  addRing(0, disc.radius, disc.hole, segments, mesh);
  return mesh;
}

inline Standard standard(const Disc& disc) { return {Disc{1, disc.hole / disc.radius}, Vec3(disc.radius)}; }

}  // namespace heartloop::world::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
