/// Taking a packet of rays through a Crowd.
#if defined(HEARTLOOP_TRACE_CROWD_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HEARTLOOP_TRACE_CROWD_INL_H
#undef HEARTLOOP_TRACE_CROWD_INL_H
#else
#define HEARTLOOP_TRACE_CROWD_INL_H
#endif

#include <bit>

#include "trace/scenery.h"
#include "world/shaft-inl.h"
#include "world/shapes-inl.h"
#include "world/walk-inl.h"

HWY_BEFORE_NAMESPACE();
namespace heartloop::world::HWY_NAMESPACE {

/// Offers `probe` the places where `lanes` cross a member that is an object.
HWY_INLINE void crossObject(const Crowd::Member& member, const Rays& rays, Mask lanes, Probe& probe) {
  const auto& [form, vector, size] = member.shortcut;
  probe.current = member.body.index;
  if (form == Shortcut::Form::ball) {
    const Passage pass = passage(rays, vector);
    lanes &= pass.comesWithin(size);
    if (any(lanes)) probe.offer(lanes, pass.span(size));
  } else if (form == Shortcut::Form::plane) {
    probe.offerPlane(lanes, dot(rays.origin, vector) - size, dot(rays.direction, vector));
  } else {
    const Floats far = probe.far;
    assign(~lanes, probe.far, retired);
    findCrossings(probe.stage.objects[member.body.index], rays, probe);
    assign(~lanes, probe.far, far);
  }
}

/// A bit for each placed member of a crowd of few, set if `bundle` may meet its ball. Here the lanes hold the balls.
HWY_INLINE std::uint64_t ballsNear(const Crowd& crowd, const Bundle& bundle) {
  const Floats spread = bundle.spread;
  const int count = int(crowd.placed.size());
  const std::uint64_t all = (std::uint64_t{1} << count) - 1;
  if (any(spread > 0.5F)) return all;

  std::uint64_t near = 0;
  for (int first = 0; first < count; first += laneCount) {
    const auto part = [&](int index) HWY_ATTR { return Floats::load(&crowd.balls[index][first]); };
    const Passage pass = passage(bundle.lead, {part(0), part(1), part(2)});
    const Floats radius = part(3) + bundle.width;
    const Floats farthest = pass.t + radius;
    near |= bitsOf((farthest > 0) & (pass.missSquared < square(radius + farthest * spread * (1 + 2 * spread))))
            << first;
  }
  return near & all;
}

/// Whether any of `lanes` runs in a cone of `outlook`, or that has none to tell by.
HWY_INLINE bool anyInSight(const Outlook* outlook, const Vec3s& direction, Mask lanes) {
  if (outlook == nullptr || outlook->cones.empty()) return true;
  Floats deepest = -1;
  for (const auto& [axis, cosine] : outlook->cones) {
    deepest =
        max(deepest, mulAdd(direction.x, axis.x, mulAdd(direction.y, axis.y, mulAdd(direction.z, axis.z, -cosine))));
  }
  return any(lanes & (deepest > 0));
}

/// A bit for each cone of `outlook`, set if any of `lanes` runs in it.
HWY_INLINE std::uint64_t ballsInSight(const Outlook& outlook, const Vec3s& direction, Mask lanes) {
  std::uint64_t seen = 0;
  for (std::size_t index = outlook.cones.size(); index-- > 0;) {
    const auto& [axis, cosine] = outlook.cones[index];
    seen = 2 * seen + std::uint64_t(any(lanes & (dot(direction, axis) > cosine)));
  }
  return seen;
}

/// False only if no member without bounds can be met from 0 to `far` by rays that stray from `rays` by up to `blur`
/// for each unit of t.
HWY_INLINE bool mayMeetEndless(const Crowd& crowd, const Rays& rays, Floats blur, Floats far) {
  for (const Crowd::Member& member : crowd.endless) {
    const auto& [form, normal, offset] = member.shortcut;
    if (form != Shortcut::Form::plane) return true;
    const Floats height = dot(rays.origin, normal) - offset;
    const Floats approach = blur - dot(rays.direction, normal) * withSignOf(1, height);
    if (any((far >= 0) & (approach * far >= abs(height)))) return true;
  }
  return false;
}

/// Calls `visit(member, lanes)` for each member that those lanes may meet from 0 to `far`, which `visit` may lower.
/// Each lane comes to each member at most once. If there is an `outlook`, the rays must go through its point.
template <class Visit>
HWY_INLINE void forEachNear(const Stage& stage, const Crowd& crowd, const Rays& rays, const Outlook* outlook,
                            const Floats& far, Visit&& visit) {
  const Mask live = far >= 0;
  if (none(live)) return;
  for (const Crowd::Member& member : crowd.endless) visit(member, live);
  if (!crowd.hierarchy.branches.empty()) {
    if (!anyInSight(outlook, rays.direction, live)) return;
    const auto visitLeaf = [&](Hierarchy::Child leaf, Mask lanes)
                               HWY_ATTR { visit(crowd.placed[leaf.first()], lanes); };
    return walk(crowd.hierarchy, crowd.placed.data(), rays.origin, paceOf(rays), far, visitLeaf);
  }
  const bool sighted = outlook != nullptr && !outlook->cones.empty();
  std::uint64_t near = sighted ? ballsInSight(*outlook, rays.direction, live) : ballsNear(crowd, {rays, live});
  for (; near != 0; near &= near - 1) {
    const Crowd::Member& member = crowd.placed[std::countr_zero(near)];
    const bool round = member.shortcut.form == Shortcut::Form::ball;
    const Mask lanes = round ? live : boxSpan(rays, stage.boundsOf(member.body)).within(far);
    if (any(lanes)) visit(member, lanes);
  }
}

}  // namespace heartloop::world::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
