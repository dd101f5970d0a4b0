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

/// A bit for each cone of `outlook`, set if any of `lanes` runs in it.
HWY_INLINE std::uint64_t ballsInSight(const Outlook& outlook, const Vec3s& direction, Mask lanes) {
  Ints seen = 0;
  for (std::size_t index = outlook.cones.size(); index-- > 0;) {
    const auto& [axis, cosine] = outlook.cones[index];
    const Floats outside = cosine - axis.x * direction.x - axis.y * direction.y - axis.z * direction.z;
    seen = seen + seen - (bitsOf(outside) >> 31);
  }
  std::uint32_t bits = 0;
  forEachValue(seen, lanes & ~equal(seen, 0), [&](int some, Mask) HWY_ATTR { bits |= std::uint32_t(some); });
  return bits;
}

/// Calls `visit(member, lanes)` for each member that those lanes may meet from 0 to `far`, which `visit` may lower.
/// Each lane comes to each member at most once. If there is an `outlook`, the rays must go through its point.
template <class Visit>
HWY_INLINE void forEachNear(const Stage& stage, const Crowd& crowd, const Rays& rays, const Outlook* outlook,
                            const Floats& far, Visit&& visit) {
  const Mask live = far >= 0;
  if (none(live)) return;
  for (const Crowd::Member& member : crowd.endless) visit(member, live);
  const bool sighted = outlook != nullptr && !outlook->cones.empty();
  if (!crowd.hierarchy.branches.empty()) {
    if (sighted && ballsInSight(*outlook, rays.direction, live) == 0) return;
    const auto visitLeaf = [&](Hierarchy::Child leaf, Mask lanes)
                               HWY_ATTR { visit(crowd.placed[leaf.first()], lanes); };
    return walk(crowd.hierarchy, crowd.placed.data(), rays.origin, paceOf(rays), far, visitLeaf);
  }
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
