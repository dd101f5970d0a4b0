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

/// Offers `probe` the crossings of a member that is an object.
HWY_INLINE void crossObject(const Crowd::Member& member, const Rays& rays, Probe& probe) {
  probe.current = member.body.index;
  if (member.radius == 0) return findCrossings(probe.stage.objects[member.body.index], rays, probe);
  const Passage pass = passage(rays, member.center);
  const Mask lanes = pass.comesWithin(member.radius);
  if (any(lanes)) probe.offer(lanes, pass.span(member.radius));
}

/// Calls `visit(member, lanes)` for each member that those lanes may meet from 0 to `far`, which `visit` may lower.
template <class Visit>
HWY_INLINE void forEachNear(const Crowd& crowd, const Rays& rays, const Floats& far, Visit&& visit) {
  for (const Crowd::Member& member : crowd.loose) visit(member, far >= 0);
  walk(crowd.hierarchy, rays, far, [&](int place, Mask lanes) HWY_ATTR { visit(crowd.placed[place], lanes); });
}

}  // namespace heartloop::world::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
