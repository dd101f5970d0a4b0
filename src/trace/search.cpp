#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "trace/search.cpp"
#include <hwy/foreach_target.h>

#include "trace/search-inl.h"
#include "trace/solid-inl.h"

HWY_BEFORE_NAMESPACE();
namespace heartloop::world::HWY_NAMESPACE {
namespace {

HWY_INLINE void search(const Scenery& scenery, Workspace& workspace, const Rays& rays, Probe& probe) {
  forEachNear(scenery.bodies, rays, probe.far, [&](const Crowd::Member& member, Mask lanes) HWY_ATTR {
    if (member.body.isSolid) return SolidSearch::cross(scenery, workspace, member.body.index, rays, lanes, probe);
    if (!probe.heeds(member.body.index)) return;
    // Other lanes come to this member in their own turn, and must not cross it twice.
    const Floats far = probe.far;
    assign(~lanes, probe.far, retired);
    crossObject(member, rays, probe);
    assign(~lanes, probe.far, far);
  });
}

}  // namespace

void findSurface(const Scenery& scenery, Workspace& workspace, const Rays& rays, const Mask& lanes, Surface& surface,
                 Floats& distance) {
  Probe probe(Probe::Goal::nearest, scenery.stage, select(lanes, horizon, retired));
  probe.object = -1;
  probe.triangle = 0;
  search(scenery, workspace, rays, probe);

  surface.lanes = -1 < probe.object;
  surface.object = probe.object;
  distance = select(surface.lanes, probe.far, 0);
  if (none(surface.lanes)) return;
  surface.triangle = probe.triangle;
  surface.position = rays.at(distance);
  surface.toViewer = -rays.direction;

  Normals outward{surface.toViewer, surface.toViewer};
  Floats tolerance = 0;
  Ints coat = 0;
  Mask cut = everyLane(false);
  forEachValue(surface.object, surface.lanes, [&](int index, Mask alike) HWY_ATTR {
    const Object& object = scenery.stage.objects[index];
    const Normals normals = normalsOn(object, {surface.position, surface.triangle, alike});
    assign(alike, outward.face, normals.face);
    assign(alike, outward.smooth, normals.smooth);
    assign(alike, tolerance, object.tolerance);
    assign(alike, coat, object.coat);
    if (object.cutter) cut |= alike;
    if (!object.faceCoats) return;
    forEachValue(surface.triangle, alike,
                 [&](int triangle, Mask on) HWY_ATTR { assign(on, coat, object.coatOf(triangle)); });
  });
  const Floats facing = dot(outward.face, surface.toViewer);
  surface.entering = (facing > 0) ^ cut;
  surface.face = normalize(outward.face) * withSignOf(1, facing);
  surface.normal = normalize(outward.smooth) * withSignOf(1, dot(outward.smooth, surface.toViewer));
  surface.tolerance = tolerance + roundingAlong(rays, distance);
  surface.coat = coat;
}

Vec3s lightAlong(const Scenery& scenery, Workspace& workspace, const Rays& rays, const Floats& far) {
  Probe probe(Probe::Goal::light, scenery.stage, far);
  probe.light = Vec3(1);
  search(scenery, workspace, rays, probe);
  return select(probe.far >= 0, probe.light, Vec3(0));
}

}  // namespace heartloop::world::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
