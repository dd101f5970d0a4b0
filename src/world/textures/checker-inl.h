/// Cubes of two colours.
#if defined(HEARTLOOP_WORLD_TEXTURES_CHECKER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HEARTLOOP_WORLD_TEXTURES_CHECKER_INL_H
#undef HEARTLOOP_WORLD_TEXTURES_CHECKER_INL_H
#else
#define HEARTLOOP_WORLD_TEXTURES_CHECKER_INL_H
#endif

#include "world/textures/cell-inl.h"

HWY_BEFORE_NAMESPACE();
namespace heartloop::world::HWY_NAMESPACE {

inline Form form(Checker& checker) {
  return {"checker", {{"a", &checker.a}, {"b", &checker.b}, {"size", Positive{&checker.size}}}};
}

inline Recipe recipe(const Checker& checker) { return {{{checker.a, 0.5F}, {checker.b, 0.5F}}}; }

inline Vec3s color(const Checker& checker, const Patch& patch) {
  const Cell cell(patch, checker.size);
  if (!cell.filtered) {
    const Vec3s corner = floor(cell.center);
    return blend(checker.a, checker.b, toFloats(nearestSmallInts(corner.x + corner.y + corner.z) & 1), patch);
  }
  const auto wave = meanOver<Floats>(cell, [](const Vec3s& p, const Vec3s& width) HWY_ATTR {
    return squareWave(p.x, width.x) * squareWave(p.y, width.y) * squareWave(p.z, width.z);
  });
  return blend(checker.a, checker.b, 0.5F - 0.5F * wave, patch);
}

}  // namespace heartloop::world::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
