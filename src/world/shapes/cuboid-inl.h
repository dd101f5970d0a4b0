/// The box.
#if defined(HEARTLOOP_WORLD_SHAPES_CUBOID_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HEARTLOOP_WORLD_SHAPES_CUBOID_INL_H
#undef HEARTLOOP_WORLD_SHAPES_CUBOID_INL_H
#else
#define HEARTLOOP_WORLD_SHAPES_CUBOID_INL_H
#endif

#include "world/geometry.h"
#include "world/shapes/wraps-inl.h"

HWY_BEFORE_NAMESPACE();
namespace heartloop::world::HWY_NAMESPACE {

/// One side may be 0, which leaves a rectangle.
inline Extent extent(const Cuboid& box) { return {Bounds::around(Vec3(0), glm::abs(box.size) / 2.0F)}; }

inline void intersect(const Cuboid& box, const Rays& rays, Probe& probe) {
  const Span span = boxSpan(rays, {box.size / -2.0F, box.size / 2.0F});
  probe.offer(span.exists(), span);
}

inline Vec3s normal(const Cuboid& box, const Contact& at) {
  const Vec3s& p = at.point;
  const Vec3s beyond = abs(p) - glm::abs(box.size) / 2.0F;
  const Mask x = beyond.x > max(beyond.y, beyond.z);
  const Mask y = ~x & (beyond.y > beyond.z);
  return {select(x, withSignOf(1, p.x), 0), select(y, withSignOf(1, p.y), 0), select(x | y, 0, withSignOf(1, p.z))};
}

inline Unwrapped unwrap(const Cuboid& box, const Contact& at, const Vec3s& normal) {
  return onFaces(extent(box).bounds, at.point, normal);
}

inline Mesh mesh(const Cuboid& box, int) {
  Mesh mesh;
  for (int face = 0; face < 6; ++face) {
    Vec3 out(0);
    out[face / 2] = face % 2 == 0 ? 1 : -1;
    const Vec3 across(out.z, out.x, out.y);
    const Vec3 up = glm::cross(out, across);
    for (const Vec3 corner : {out - across - up, out + across - up, out + across + up, out - across + up}) {
      mesh.positions.push_back(corner * glm::abs(box.size) / 2.0F);
      mesh.normals.push_back(out);
    }
    const std::uint32_t first = 4 * face;
    mesh.triangles.push_back({first, first + 1, first + 2});
    mesh.triangles.push_back({first, first + 2, first + 3});
  }
  return mesh;
}

}  // namespace heartloop::world::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
