#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "trace/search.cpp"
#include <hwy/foreach_target.h>

#include "trace/lookout-inl.h"
#include "trace/search-inl.h"
#include "trace/solid-inl.h"

HWY_BEFORE_NAMESPACE();
namespace heartloop::world::HWY_NAMESPACE {
namespace {

template <bool forLight>
HWY_INLINE void search(const Scenery& scenery, Workspace& workspace, const Rays& rays, const Outlook* outlook,
                       Probe& probe) {
  forEachNear(scenery.stage, scenery.bodies, rays, outlook, probe.far,
              [&](const Crowd::Member& member, Mask lanes) HWY_ATTR {
                if (member.body.isSolid) {
                  SolidSearch::cross(scenery, workspace, member.body.index, rays, lanes, probe);
                } else if (!forLight || member.shadows) {
                  crossObject(member, rays, lanes, probe);
                }
              });
}

}  // namespace

HWY_FLATTEN void findSurface(const Scenery& scenery, Workspace& workspace, const Rays& rays, const Outlook* outlook,
                             const Mask& lanes, Surface& surface, Floats& distance) {
  Probe probe(Probe::Goal::nearest, scenery.stage, select(lanes, horizon, retired));
  probe.distance = 0;
  probe.scale = largest(abs(rays.origin));
  probe.object = -1;
  probe.triangle = 0;
  search<false>(scenery, workspace, rays, outlook, probe);

  surface.lanes = -1 < probe.object;
  surface.object = probe.object;
  distance = probe.distance;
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
    const auto& [form, vector, size] = object.shortcut;
    const auto keep = [&](const Vec3s& face, const Vec3s& smooth) HWY_ATTR {
      assign(alike, outward.face, face);
      assign(alike, outward.smooth, smooth);
    };
    if (form == Shortcut::Form::none) {
      const Normals normals = normalsOn({object, surface.position, surface.triangle, alike});
      keep(normals.face, normals.smooth);
    } else {
      const Vec3s normal = form == Shortcut::Form::ball ? normalize(surface.position - vector) : vector;
      keep(normal, normal);
    }
    assign(alike, tolerance, object.tolerance);
    assign(alike, coat, object.coat);
    if (object.cutter) cut |= alike;
    if (!object.faceCoats) return;
    forEachValue(surface.triangle, alike,
                 [&](int triangle, Mask on) HWY_ATTR { assign(on, coat, object.coatOf(triangle)); });
  });
  const Mask front = dot(outward.face, surface.toViewer) > 0;
  surface.entering = front ^ cut;
  surface.face = select(front, outward.face, -outward.face);
  surface.normal = select(dot(outward.smooth, surface.toViewer) > 0, outward.smooth, -outward.smooth);
  surface.tolerance = tolerance + roundingAlong(rays, distance);
  surface.coat = coat;
}

HWY_FLATTEN Vec3s lightAlong(const Scenery& scenery, Workspace& workspace, const Rays& rays, const Outlook* outlook,
                             const Floats& far) {
  Probe probe(Probe::Goal::light, scenery.stage, far);
  probe.light = Vec3(1);
  search<true>(scenery, workspace, rays, outlook, probe);
  return select(probe.far >= 0, probe.light, Vec3(0));
}

HWY_FLATTEN bool mayBeShadowed(const Scenery& scenery, const Surface& surface, const Rays& rays, const Floats& blur,
                               const Floats& far) {
  return Lookout(scenery, surface, rays, blur, far).seesAnyOf(scenery.bodies);
}

}  // namespace heartloop::world::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
