/// Layers of two colours.
#if defined(HEARTLOOP_WORLD_TEXTURES_STRIPES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HEARTLOOP_WORLD_TEXTURES_STRIPES_INL_H
#undef HEARTLOOP_WORLD_TEXTURES_STRIPES_INL_H
#else
#define HEARTLOOP_WORLD_TEXTURES_STRIPES_INL_H
#endif

#include <heartloop/core/error.h>

#include "world/textures/cell-inl.h"

HWY_BEFORE_NAMESPACE();
namespace heartloop::world::HWY_NAMESPACE {

inline Form form(Stripes& stripes) {
  return {"stripes",
          {{"a", &stripes.a}, {"b", &stripes.b}, {"size", Positive{&stripes.size}}, {"across", &stripes.across}}};
}

inline Recipe recipe(const Stripes& stripes) {
  if (stripes.across == Vec3(0)) throw Error("`across` is {0, 0, 0}, which points no way");
  return {{{stripes.a, 0.5F}, {stripes.b, 0.5F}}};
}

inline Vec3s color(const Stripes& stripes, const Patch& patch) {
  const Cell cell(patch, stripes.size);
  const Vec3s way = Vec3(glm::normalize(glm::dvec3(stripes.across)));
  // The cell's nudge may run along the stripes, so a boundary needs one of its own.
  const Floats place = dot(cell.center - Vec3s(cell.nudge), way) + cell.nudge;
  const Floats width = abs(dot(cell.across, way)) + abs(dot(cell.along, way));
  return blend(stripes.a, stripes.b, 0.5F - 0.5F * squareWave(place, width), patch);
}

}  // namespace heartloop::world::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
