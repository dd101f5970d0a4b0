/// What a packet of rays meets in a scenery.
#if defined(HEARTLOOP_TRACE_SEARCH_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HEARTLOOP_TRACE_SEARCH_INL_H
#undef HEARTLOOP_TRACE_SEARCH_INL_H
#else
#define HEARTLOOP_TRACE_SEARCH_INL_H
#endif

#include "trace/scenery.h"
#include "trace/workspace.h"
#include "world/surface-inl.h"

HWY_BEFORE_NAMESPACE();
namespace heartloop::world::HWY_NAMESPACE {

// Where the rays all go through one point, its `outlook` makes a search quicker. Otherwise it is null.

/// Finds the first surfaces that `rays` meet in `lanes`, and `distance` to them. It leaves the footprint to the caller.
void findSurface(const Scenery& scenery, Workspace& workspace, const Rays& rays, const Outlook* outlook,
                 const Mask& lanes, Surface& surface, Floats& distance);

/// The share of each colour that gets from one end of `rays` to the other, `far` away. A negative `far` skips a lane.
[[nodiscard]] Vec3s lightAlong(const Scenery& scenery, Workspace& workspace, const Rays& rays, const Outlook* outlook,
                               const Floats& far);

/// False only if nothing can stop light that leaves `surface` upwards along `rays`, or strays from them by up to `blur`
/// for each unit that it travels.
[[nodiscard]] bool mayBeShadowed(const Scenery& scenery, const Surface& surface, const Rays& rays, const Floats& blur,
                                 const Floats& far);

}  // namespace heartloop::world::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
