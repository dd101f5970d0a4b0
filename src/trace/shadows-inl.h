/// Hard and soft shadows, for the shading function.
#if defined(HEARTLOOP_TRACE_SHADOWS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HEARTLOOP_TRACE_SHADOWS_INL_H
#undef HEARTLOOP_TRACE_SHADOWS_INL_H
#else
#define HEARTLOOP_TRACE_SHADOWS_INL_H
#endif

#include "trace/crowd-inl.h"
#include "trace/dice-inl.h"
#include "trace/search-inl.h"
#include "world/shading-inl.h"

HWY_BEFORE_NAMESPACE();
namespace heartloop::world::HWY_NAMESPACE {

struct Shadows {
  /// The rays to a lamp with a radius that make its penumbra smooth.
  static constexpr int smoothEffort = 16;

  const Scenery& scenery;
  Workspace& workspace;
  const Surface& surface;
  Dice dice;
  int effort = smoothEffort;  ///< The most rays to one lamp.

  /// With the lamp's `outlook`, `line` must run straight to it.
  HWY_INLINE Vec3s operator()(const Lamp& lamp, const Sightline& line, Mask lanes,
                              const Outlook* outlook = nullptr) const {
    if (!scenery.stage.world.shadows) return Vec3(1);
    if (lamp.radius > 0) return soft(lamp, line, lanes);
    const Rays rays{surface.justAbove(), line.direction};
    const Floats far = select(lanes, line.distance, retired);
    // Most of a floor has nothing above it, and is not worth a call.
    const bool open = !anyInSight(outlook, rays.direction, lanes) && !mayMeetEndless(scenery.bodies, rays, 0, far);
    return open ? Vec3(1) : lightAlong(scenery, workspace, rays, outlook, far);
  }

 private:
  /// A sphere looks like a disc from anywhere.
  [[nodiscard]] HWY_NOINLINE Vec3s soft(const Lamp& lamp, const Sightline& line, const Mask& lanes) const {
    const Floats spread = lamp.kind == Light::Kind::sun ? lamp.radius : min(lamp.radius / line.distance, 1);
    const Floats far = select(lanes, line.distance, retired);
    const Rays middle{surface.justAbove(), keptAbove(surface.face, line.direction)};
    if (effort > 2 && !mayBeShadowed(scenery, surface, middle, spread, far)) return Vec3(1);
    const Tangents tangents = tangentsOf(line.direction);
    return scoutedMean(effort, lanes, 0, [&](int index) HWY_ATTR {
      const Vec2s point = dice.onDisc(index, effort);
      const Vec3s way = strayed(line.direction, tangents, point, spread, surface.face);
      return lightAlong(scenery, workspace, {surface.justAbove(), way}, nullptr, far);
    });
  }
};

}  // namespace heartloop::world::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
