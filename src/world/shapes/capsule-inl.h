/// The capsule: all that lies within its radius of a stretch of the y axis.
#if defined(HEARTLOOP_WORLD_SHAPES_CAPSULE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HEARTLOOP_WORLD_SHAPES_CAPSULE_INL_H
#undef HEARTLOOP_WORLD_SHAPES_CAPSULE_INL_H
#else
#define HEARTLOOP_WORLD_SHAPES_CAPSULE_INL_H
#endif

#include "world/geometry.h"
#include "world/revolve.h"
#include "world/shapes/wraps-inl.h"

HWY_BEFORE_NAMESPACE();
namespace heartloop::world::HWY_NAMESPACE {

inline Form form(Capsule& capsule) { return {"capsule", {{"radius", &capsule.radius}, {"height", &capsule.height}}}; }

/// The y of the upper end's centre.
inline float shoulder(const Capsule& capsule) { return std::max(capsule.height / 2 - capsule.radius, 0.0F); }

inline Extent extent(const Capsule& capsule) {
  const Vec3 reach(capsule.radius, shoulder(capsule) + capsule.radius, capsule.radius);
  return {.bounds = capsule.radius > 0 ? Bounds::around(Vec3(0), reach) : Bounds(), .convex = true};
}

inline void intersect(const Capsule& capsule, const Rays& rays, Probe& probe) {
  const Floats pace = inverseSqrt(dot(rays.direction, rays.direction));
  const Rays unit{rays.origin, rays.direction * pace};

  // It is convex, so one span runs from the first entry into any of its three parts to the last exit.
  Span whole{infinity, -infinity};
  const auto include = [&](Mask hit, const Span& part) HWY_ATTR {
    whole = {select(hit, min(whole.enter, part.enter), whole.enter),
             select(hit, max(whole.exit, part.exit), whole.exit)};
  };
  for (const float y : {-shoulder(capsule), shoulder(capsule)}) {
    const Passage pass = passage(unit, Vec3(0, y, 0));
    include(pass.comesWithin(capsule.radius), pass.span(capsule.radius));
  }

  // Seen from above, the wall is a circle, which the rays cross more slowly the steeper they are.
  const Vec3s level = unit.direction * Vec3(1, 0, 1);
  const Floats slowness = inverseSqrt(max(dot(level, level), 1e-18F));
  const Passage pass = passage({unit.origin * Vec3(1, 0, 1), level * slowness}, Vec3(0));
  const Span circle = pass.span(capsule.radius);
  const Span wall =
      overlap({circle.enter * slowness, circle.exit * slowness},
              slabSpan(unit.origin.y, finiteReciprocal(unit.direction.y), -shoulder(capsule), shoulder(capsule)));
  include(pass.comesWithin(capsule.radius) & wall.exists(), wall);

  probe.offer(whole.exists(), {whole.enter * pace, whole.exit * pace});
}

inline Vec3s normal(const Capsule& capsule, const Contact& at) {
  return {at.point.x, at.point.y - clamp(at.point.y, -shoulder(capsule), shoulder(capsule)), at.point.z};
}

inline Unwrapped unwrap(const Capsule&, const Contact& at, const Vec3s&) {
  return {longitude(at.point), 0.5F + at.point.y / at.object.ownBounds.size().y, true};
}

inline Mesh mesh(const Capsule& capsule, int segments) {
  // The lower end, and then its mirror image.
  std::vector<ProfilePoint> profile = arcProfile({0, -shoulder(capsule)}, capsule.radius, 0.25, (segments + 3) / 4);
  for (int i = int(profile.size()) - (shoulder(capsule) > 0 ? 1 : 2); i >= 0; --i) {
    profile.push_back({profile[i].position * Vec2(1, -1), profile[i].normal * Vec2(1, -1)});
  }
  Mesh mesh;
  revolve(profile, segments, mesh);
  return mesh;
}

}  // namespace heartloop::world::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
