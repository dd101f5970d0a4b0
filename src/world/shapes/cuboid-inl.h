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

inline Form form(Cuboid& box) { return {"box", {{"size", &box.size}}}; }

/// One side may be 0, which leaves a rectangle.
inline Extent extent(const Cuboid& box) {
  return {.bounds = Bounds::around(Vec3(0), glm::abs(box.size) / 2.0F), .convex = true, .curved = false};
}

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

inline Unwrapped unwrap(const Cuboid&, const Contact& at, const Vec3s& normal) {
  return onFaces(at.object.ownBounds, at.point, normal);
}

/// Unit vectors. Seen from outside, `across` points right.
struct CubeFace {
  Vec3 out, across, up;
};

inline std::array<CubeFace, 6> facesOfCube() {
  std::array<CubeFace, 6> faces{};
  for (int face = 0; face < 6; ++face) {
    auto& [out, across, up] = faces[face];
    out[face / 2] = face % 2 == 0 ? 1 : -1;
    across = {out.z, out.x, out.y};
    up = glm::cross(out, across);
  }
  return faces;
}

inline Mesh mesh(const Cuboid& box, int) {
  Mesh mesh;
  for (const auto& [out, across, up] : facesOfCube()) {
    const auto first = std::uint32_t(mesh.positions.size());
    for (const Vec3 corner : {out - across - up, out + across - up, out + across + up, out - across + up}) {
      mesh.positions.push_back(corner * glm::abs(box.size) / 2.0F);
      mesh.normals.push_back(out);
    }
    mesh.triangles.push_back({first, first + 1, first + 2});
    mesh.triangles.push_back({first, first + 2, first + 3});
  }
  return mesh;
}

inline Standard standard(const Cuboid& box) {
  // A scale of 0 would have no inverse.
  return {Cuboid{}, glm::max(glm::abs(box.size), std::max(1e-6F * world::largest(glm::abs(box.size)), 1e-30F))};
}

}  // namespace heartloop::world::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
