/// The torus. Its quartic is too delicate to solve in floats, so the quartic's turning points only separate the
/// crossings, and the distance to the tube then finds each one.
#if defined(HEARTLOOP_WORLD_SHAPES_TORUS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HEARTLOOP_WORLD_SHAPES_TORUS_INL_H
#undef HEARTLOOP_WORLD_SHAPES_TORUS_INL_H
#else
#define HEARTLOOP_WORLD_SHAPES_TORUS_INL_H
#endif

#include "world/geometry.h"
#include "world/revolve.h"
#include "world/shapes/roots-inl.h"
#include "world/shapes/wraps-inl.h"

HWY_BEFORE_NAMESPACE();
namespace heartloop::world::HWY_NAMESPACE {

inline Form form(Torus& torus) { return {"torus", {{"radius", &torus.radius}, {"tube", &torus.tube}}}; }

inline Extent extent(const Torus& torus) {
  if (!(torus.tube > 0 && torus.radius >= 0)) return {};
  return {Bounds::around(Vec3(0), Vec3(torus.radius, 0, torus.radius) + torus.tube)};
}

/// From the nearest point of the ring in the middle of the tube.
HWY_INLINE Vec3s fromRing(float radius, const Vec3s& p) {
  const Floats outward = 1 - radius / sqrt(max(p.x * p.x + p.z * p.z, 1e-30F));
  return {p.x * outward, p.y, p.z * outward};
}

/// The roots of t³ + p t + q in order, for roots within about 1 of 0. A lone one is given three times.
HWY_INLINE Vec3s cubicRoots(Floats p, Floats q) {
  // The root farthest from 0 is never a double one, so Newton's steps close in on it quickly from outside.
  Floats outer = withSignOf(sqrt(max(-p, 0)) + pow(abs(q) + 1e-12F, 1 / 3.0F), -q);
  for (int step = 0; step < 5; ++step) outer = (2 * outer * outer * outer - q) / (3 * outer * outer + p);
  const Floats discriminant = -0.75F * outer * outer - p;
  const Floats low = select(discriminant > 0, -0.5F * outer - sqrt(max(discriminant, 0)), outer);
  const Floats high = select(discriminant > 0, -outer - low, outer);
  return {min(outer, low), clamp(outer, low, high), max(outer, high)};
}

inline void intersect(const Torus& torus, const Rays& rays, Probe& probe) {
  // From here on the torus just fits in the unit ball, and t counts such units from the middle of the ray's chord.
  const float size = torus.radius + torus.tube;
  const float radius = torus.radius / size;
  const float tube = torus.tube / size;
  const Floats start = rays.closestApproach();
  const Floats unit = size / length(rays.direction);
  const Rays ray{rays.at(start) * (1 / size), rays.direction * (unit / size)};
  const Vec3s& o = ray.origin;
  const Vec3s& d = ray.direction;

  const Floats halfChord = sqrt(max(1.01F - dot(o, o), 0));
  const Span near = overlap({-halfChord, halfChord}, slabSpan(o.y, finiteReciprocal(d.y), -1.01F * tube, 1.01F * tube));
  const Mask lanes = (halfChord > 0) & Span{start + near.enter * unit, start + near.exit * unit}.within(probe.far);
  if (none(lanes)) return;

  const auto distance = [&](Floats t) HWY_ATTR -> Slope {
    const Vec3s away = fromRing(radius, ray.at(t));
    const Floats gap = length(away);
    return {gap - tube, dot(away, d) / gap};
  };
  const float ring = radius * radius;
  const Vec3s turns = cubicRoots(dot(o, o) + (ring - tube * tube) - 2 * ring * (d.x * d.x + d.z * d.z),
                                 -2 * ring * (o.x * d.x + o.z * d.z));
  Floats from = near.enter;
  Mask wasInside = everyLane(false);
  for (const Floats& turn : {turns.x, turns.y, turns.z, near.exit}) {
    const Floats to = clamp(turn, near.enter, near.exit);
    const Mask isInside = distance(to).value < 0;
    const Mask crosses =
        lanes & (isInside ^ wasInside) & Span{start + from * unit, start + to * unit}.within(probe.far);
    if (any(crosses)) {
      const Floats outside = select(isInside, from, to);
      const Floats inside = select(isInside, to, from);
      const Floats t = rootBetween(outside, inside, (from + to) * 0.5F, crosses, 1e-6F + 1e-4F * tube, distance);
      probe.offer(crosses, start + t * unit);
    }
    from = to;
    wasInside = isInside;
  }
}

inline Vec3s normal(const Torus& torus, const Contact& at) { return fromRing(torus.radius, at.point); }

inline Unwrapped unwrap(const Torus& torus, const Contact& at, const Vec3s&) {
  const Vec3s& p = at.point;
  return {longitude(p), 0.5F + turnsOf(sqrt(p.x * p.x + p.z * p.z) - torus.radius, p.y), true};
}

inline Mesh mesh(const Torus& torus, int segments) {
  // A thinner tube looks as round with fewer pieces.
  const float share = std::sqrt(torus.tube / (torus.radius + torus.tube));
  const int pieces = std::max(std::min(segments, 8), int(std::ceil(float(segments) * share)));
  Mesh mesh;
  revolve(arcProfile({torus.radius, 0}, torus.tube, 1, pieces), segments, mesh);
  return mesh;
}

inline Standard standard(const Torus& torus) {
  const float size = torus.radius + torus.tube;
  return {Torus{1 - torus.tube / size, torus.tube / size}, Vec3(size)};
}

}  // namespace heartloop::world::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
