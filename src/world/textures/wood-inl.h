/// Wood: rings about the y axis, which noise bends.
#if defined(HEARTLOOP_WORLD_TEXTURES_WOOD_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HEARTLOOP_WORLD_TEXTURES_WOOD_INL_H
#undef HEARTLOOP_WORLD_TEXTURES_WOOD_INL_H
#else
#define HEARTLOOP_WORLD_TEXTURES_WOOD_INL_H
#endif

#include "world/textures/noise-inl.h"

HWY_BEFORE_NAMESPACE();
namespace heartloop::world::HWY_NAMESPACE {

inline Form form(Wood& wood) { return {"wood", {{"a", &wood.a}, {"b", &wood.b}, {"size", Positive{&wood.size}}}}; }

inline Recipe recipe(const Wood& wood) { return {{{wood.a, 2.0F / 3}, {wood.b, 1.0F / 3}}}; }

inline Vec3s color(const Wood& wood, const Patch& patch) {
  const Cell cell(patch, wood.size);
  Cell grain = cell;
  grain.center = cell.center * Vec3(0.2F, 0.05F, 0.2F);  // It runs along the trunk.
  Floats age = length(cell.center * Vec3(1, 0, 1));
  addOctaves(grain, 5, 0.36F, age);
  // The mean of a squared triangle wave is a third.
  const Floats ring = square(2 * (age - round(age)));
  return blend(wood.a, wood.b, mix(1.0F / 3, ring, clarity(cell.width(), 0.7F)), patch);
}

}  // namespace heartloop::world::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
