/// The endless plane.
#if defined(HEARTLOOP_WORLD_SHAPES_PLANE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HEARTLOOP_WORLD_SHAPES_PLANE_INL_H
#undef HEARTLOOP_WORLD_SHAPES_PLANE_INL_H
#else
#define HEARTLOOP_WORLD_SHAPES_PLANE_INL_H
#endif

#include "world/geometry.h"
#include "world/shapes/wraps-inl.h"

HWY_BEFORE_NAMESPACE();
namespace heartloop::world::HWY_NAMESPACE {

inline Form form(Plane&) { return {"plane"}; }

inline Extent extent(const Plane&) { return {.bounds = Bounds::everything(), .convex = true, .curved = false}; }

inline void intersect(const Plane&, const Rays& rays, Probe& probe) {
  probe.offerPlane(everyLane(true), rays.origin.y, rays.direction.y);
}

inline Vec3s normal(const Plane&, const Contact&) { return {0, 1, 0}; }

inline Unwrapped unwrap(const Plane&, const Contact& at, const Vec3s&) { return {at.point.x, -at.point.z}; }

inline Mesh mesh(const Plane&, int) {
  return {.positions = {{-1, 0, 1}, {1, 0, 1}, {1, 0, -1}, {-1, 0, -1}},
          .triangles = {{0, 1, 2}, {0, 2, 3}},
          .normals = std::vector(4, Vec3(0, 1, 0))};
}

}  // namespace heartloop::world::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
