/// Taking a packet of rays through a Crowd.
#if defined(HEARTLOOP_TRACE_CROWD_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HEARTLOOP_TRACE_CROWD_INL_H
#undef HEARTLOOP_TRACE_CROWD_INL_H
#else
#define HEARTLOOP_TRACE_CROWD_INL_H
#endif

#include "trace/scenery.h"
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

/// Calls `visit(member, lanes)` for each member that those lanes may meet from 0 to `far`, which `visit` may lower.
/// Each lane comes to each member at most once.
template <class Visit>
HWY_INLINE void forEachNear(const Stage& stage, const Crowd& crowd, const Rays& rays, const Floats& far,
                            Visit&& visit) {
  const Mask live = far >= 0;
  if (!crowd.hasBoxes) {
    for (const Crowd::Member& member : crowd.loose) visit(member, live);
    return;
  }
  const Vec3s pace = paceOf(rays);
  for (const Crowd::Member& member : crowd.loose) {
    const bool boxed = member.shortcut.form == Shortcut::Form::none;
    const Mask lanes = boxed ? boxSpan(rays.origin, pace, stage.boundsOf(member.body)).within(far) : live;
    if (!boxed || any(lanes)) visit(member, lanes);
  }
  walk(crowd.hierarchy, rays.origin, pace, far,
       [&](int place, Mask lanes) HWY_ATTR { visit(crowd.placed[place], lanes); });
}

}  // namespace heartloop::world::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
