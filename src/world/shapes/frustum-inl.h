/// The cylinder and the cone, which differ only in the radius of their top.
#if defined(HEARTLOOP_WORLD_SHAPES_FRUSTUM_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HEARTLOOP_WORLD_SHAPES_FRUSTUM_INL_H
#undef HEARTLOOP_WORLD_SHAPES_FRUSTUM_INL_H
#else
#define HEARTLOOP_WORLD_SHAPES_FRUSTUM_INL_H
#endif

#include "world/geometry.h"
#include "world/revolve.h"
#include "world/shapes/wraps-inl.h"

HWY_BEFORE_NAMESPACE();
namespace heartloop::world::HWY_NAMESPACE {

inline Form form(Cylinder& shape) {
  return {"cylinder", {{"radius", &shape.radius}, {"height", &shape.height}, {"caps", &shape.caps}}};
}

inline Form form(Cone& shape) {
  return {"cone", {{"radius", &shape.radius}, {"height", &shape.height}, {"caps", &shape.caps}}};
}

struct Frustum {
  Frustum(const Cylinder& shape) : bottom(shape.radius), top(shape.radius), half(shape.height / 2), caps(shape.caps) {}
  Frustum(const Cone& shape) : bottom(shape.radius), top(0), half(shape.height / 2), caps(shape.caps) {}

  /// How much the radius grows for each unit of y.
  [[nodiscard]] float slope() const { return (top - bottom) / (2 * half); }
  [[nodiscard]] HWY_INLINE Floats radiusAt(Floats y) const { return (top + bottom) / 2 + y * slope(); }

  float bottom, top;  ///< Radii.
  float half;         ///< Of the height.
  bool caps;
};

inline Extent extent(const Frustum& shape) {
  if (!(shape.bottom > 0 && shape.half > 0)) return {};
  return {.bounds = Bounds::around(Vec3(0), {shape.bottom, shape.half, shape.bottom}),
          .sheet = !shape.caps,
          .convex = true};
}

inline void intersect(const Frustum& shape, const Rays& rays, Probe& probe) {
  const Floats start = rays.closestApproach();
  const Vec3s o = rays.at(start);
  const Vec3s& d = rays.direction;

  // Inside the endless wall, a t² + 2 b t + c < 0.
  const Floats radius = shape.radiusAt(o.y);
  const Floats growth = d.y * shape.slope();
  Floats a = d.x * d.x + d.z * d.z - growth * growth;
  a = withSignOf(max(abs(a), dot(d, d) * 1e-14F), a);
  const Floats b = o.x * d.x + o.z * d.z - radius * growth;
  const Floats c = o.x * o.x + o.z * o.z - radius * radius;
  const Floats discriminant = b * b - a * c;
  const Floats q = -b - withSignOf(sqrt(max(discriminant, 1e-36F)), b);
  const Floats first = min(q / a, c / q);
  const Floats second = max(q / a, c / q);

  // A steep ray passes through both halves of a double cone, and only the lower one counts.
  const Mask steep = a < 0;
  const Mask rising = d.y > 0;
  const Span wall{select(steep, select(rising, -infinity, second), first),
                  select(steep, select(rising, first, infinity), second)};
  const Span span = overlap(wall, slabSpan(o.y, finiteReciprocal(d.y), -shape.half, shape.half));
  const Mask hit = span.exists() & (steep | (discriminant > 0));
  probe.offer(shape.caps ? hit : hit & equal(span.enter, wall.enter), start + span.enter);
  probe.offer(shape.caps ? hit : hit & equal(span.exit, wall.exit), start + span.exit);
}

inline Vec3s normal(const Frustum& shape, const Contact& at) {
  const Vec3s& p = at.point;
  const Floats fromAxis = max(sqrt(p.x * p.x + p.z * p.z), shape.bottom * 1e-9F);
  const Vec3s wall(p.x / fromAxis, -shape.slope(), p.z / fromAxis);
  if (!shape.caps) return wall;
  const Floats beyondWall = (fromAxis - shape.radiusAt(p.y)) / std::hypot(1.0F, shape.slope());
  const Floats beyondCap = (shape.top > 0 ? abs(p.y) : -p.y) - shape.half;
  return select(beyondCap > beyondWall, {0, withSignOf(1, p.y), 0}, wall);
}

inline Unwrapped unwrap(const Frustum& shape, const Contact& at, const Vec3s& normal) {
  const Mask cap = abs(normal.y) > 100 * (abs(normal.x) + abs(normal.z));
  const Unwrapped end = onFaces(at.object.ownBounds, at.point, normal);
  return {select(cap, end.u, longitude(at.point)), select(cap, end.v, 0.5F + at.point.y / (2 * shape.half)), true};
}

inline Mesh mesh(const Frustum& shape, int segments) {
  Mesh mesh;
  // A cone's normals turn fastest near its tip, so its rings crowd there.
  const Vec2 normal = glm::normalize(Vec2(1, -shape.slope()));
  std::vector<ProfilePoint> wall{{{shape.bottom, -shape.half}, normal}};
  if (shape.top == 0) {
    for (const float share : {0.4F, 0.12F, 0.02F}) {
      wall.push_back({{shape.bottom * share, shape.half * (1 - 2 * share)}, normal});
    }
  }
  wall.push_back({{shape.top, shape.half}, normal});
  revolve(wall, segments, mesh);
  if (shape.caps) addRing(-shape.half, 0, shape.bottom, segments, mesh);
  if (shape.caps && shape.top > 0) addRing(shape.half, shape.top, 0, segments, mesh);
  return mesh;
}

inline Standard standard(const Frustum& shape) {
  return {shape.top > 0 ? Shape(Cylinder{1, 2, shape.caps}) : Cone{1, 2, shape.caps},
          {shape.bottom, shape.half, shape.bottom}};
}

}  // namespace heartloop::world::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
