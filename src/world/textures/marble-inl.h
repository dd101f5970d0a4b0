/// Marble: slanting layers, which noise folds into veins.
#if defined(HEARTLOOP_WORLD_TEXTURES_MARBLE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HEARTLOOP_WORLD_TEXTURES_MARBLE_INL_H
#undef HEARTLOOP_WORLD_TEXTURES_MARBLE_INL_H
#else
#define HEARTLOOP_WORLD_TEXTURES_MARBLE_INL_H
#endif

#include "world/textures/noise-inl.h"

HWY_BEFORE_NAMESPACE();
namespace heartloop::world::HWY_NAMESPACE {

inline Form form(Marble& marble) {
  return {"marble", {{"a", &marble.a}, {"b", &marble.b}, {"size", Positive{&marble.size}}}};
}

inline Recipe recipe(const Marble& marble) { return {{{marble.a, 0.75F}, {marble.b, 0.25F}}}; }

inline Vec3s color(const Marble& marble, const Patch& patch) {
  const Cell cell(patch, marble.size);
  const Floats width = cell.width();
  const Floats phase =
      dot(cell.center, Vec3(0.8F, 0.5F, 0.33F)) + octavesAt(cell.center, width, cell.lanes, 5, 0.5F).value;
  // A thin dark core in a wide stain. Its mean is a quarter.
  const Floats nearness = 1 - 2 * abs(phase - round(phase));
  const Floats vein = 0.52F * square(nearness) + 0.48F * square(square(nearness)) * nearness;
  return blend(marble.a, marble.b, mix(0.25F, vein, clarity(width, 0.5F)), patch);
}

}  // namespace heartloop::world::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
