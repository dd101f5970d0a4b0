/// The box with round edges: all that lies within `corner` of a smaller box, its core.
#if defined(HEARTLOOP_WORLD_SHAPES_ROUNDED_BOX_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HEARTLOOP_WORLD_SHAPES_ROUNDED_BOX_INL_H
#undef HEARTLOOP_WORLD_SHAPES_ROUNDED_BOX_INL_H
#else
#define HEARTLOOP_WORLD_SHAPES_ROUNDED_BOX_INL_H
#endif

#include "world/geometry.h"
#include "world/shapes/cuboid-inl.h"
#include "world/shapes/wraps-inl.h"

HWY_BEFORE_NAMESPACE();
namespace heartloop::world::HWY_NAMESPACE {

inline Form form(RoundedBox& box) { return {"rounded_box", {{"size", &box.size}, {"corner", &box.corner}}}; }

inline Extent extent(const RoundedBox& box) {
  return {.bounds = Bounds::around(Vec3(0), glm::abs(box.size) / 2.0F), .convex = true};
}

/// The radius of its edges. A sharp one keeps a trace of it, by which a ray can tell that it has arrived.
inline float edgeOf(const RoundedBox& box) {
  const Vec3 half = glm::abs(box.size) / 2.0F;
  return std::max(std::min({box.corner, half.x, half.y, half.z}), 1e-4F * world::largest(half));
}

/// The core's greatest x, y and z.
inline Vec3 coreOf(const RoundedBox& box) { return glm::max(glm::abs(box.size) / 2.0F - edgeOf(box), 0.0F); }

inline void intersect(const RoundedBox& box, const Rays& rays, Probe& probe) {
  const Floats start = rays.closestApproach();
  const Rays ray{rays.at(start), rays.direction};
  const Vec3 core = coreOf(box);
  const float edge = edgeOf(box);
  const Span outer = boxSpan(ray, Bounds::around(Vec3(0), core + edge));
  Mask hit = Span{start + outer.enter, start + outer.exit}.within(probe.far);

  // The distance to a convex shape is convex, so Newton's steps close in from outside and never overshoot.
  // A ray along which it stops falling has missed.
  const float tolerance = 1e-6F * world::largest(core + edge);
  const auto closeIn = [&](Floats t, float way) HWY_ATTR {
    constexpr int maxSteps = 24;
    Mask closing = hit;
    for (int step = 0; step < maxSteps && any(closing); ++step) {
      const Vec3s p = ray.at(t);
      const Vec3s away = p - clamp(p, -core, core);
      const Floats gap = length(away);
      const Floats slope = dot(away, ray.direction) / gap;
      closing &= gap > edge + tolerance;
      hit &= ~closing | (slope * way < 0);
      closing &= hit;
      assign(closing, t, t - (gap - edge) / slope);
    }
    hit &= ~closing;
    return start + t;
  };
  const Span span{closeIn(outer.enter, 1), closeIn(outer.exit, -1)};
  probe.offer(hit, span);
}

inline Vec3s normal(const RoundedBox& box, const Contact& at) {
  // Rounding may have left the point inside the core, which then shrinks to let it out.
  const Vec3s& p = at.point;
  const Floats shrink = max(edgeOf(box) / 2 - largest(abs(p) - coreOf(box)), 0);
  const Vec3s core = Vec3s(coreOf(box)) - Vec3s(shrink);
  return p - clamp(p, -core, core);
}

inline Unwrapped unwrap(const RoundedBox&, const Contact& at, const Vec3s& normal) {
  return onFaces(at.object.ownBounds, at.point, normal);
}

/// Each face is a grid: a flat middle, and round it the nearer half of each edge.
inline Mesh mesh(const RoundedBox& box, int segments) {
  struct Line {
    float side;  ///< Of the core.
    float lean;  ///< Of the normal.
  };
  const int steps = piecesToCover(segments, 8);
  std::vector<Line> lines;
  for (int step = steps; step >= 0; --step) lines.push_back({-1, -float(std::tan(pi / 4 * step / steps))});
  for (int step = steps; step >= 0; --step) lines.push_back({1, -lines[step].lean});
  const auto count = std::uint32_t(lines.size());

  Mesh mesh;
  for (const auto& [out, across, up] : facesOfCube()) {
    const auto first = std::uint32_t(mesh.positions.size());
    for (const Line row : lines) {
      for (const Line column : lines) {
        mesh.normals.push_back(glm::normalize(out + across * column.lean + up * row.lean));
        mesh.positions.push_back((out + across * column.side + up * row.side) * coreOf(box) +
                                 mesh.normals.back() * edgeOf(box));
      }
    }
    for (std::uint32_t cell = 0; cell < (count - 1) * (count - 1); ++cell) {
      const std::uint32_t at = first + cell + cell / (count - 1);
      mesh.triangles.insert(mesh.triangles.end(), {{at, at + 1, at + count + 1}, {at, at + count + 1, at + count}});
    }
  }
  return mesh;
}

}  // namespace heartloop::world::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
