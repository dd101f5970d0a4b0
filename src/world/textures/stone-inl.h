/// Stone: noise, and nothing else.
#if defined(HEARTLOOP_WORLD_TEXTURES_STONE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HEARTLOOP_WORLD_TEXTURES_STONE_INL_H
#undef HEARTLOOP_WORLD_TEXTURES_STONE_INL_H
#else
#define HEARTLOOP_WORLD_TEXTURES_STONE_INL_H
#endif

#include "world/textures/noise-inl.h"

HWY_BEFORE_NAMESPACE();
namespace heartloop::world::HWY_NAMESPACE {

inline Form form(Stone& stone) {
  return {"stone", {{"a", &stone.a}, {"b", &stone.b}, {"size", Positive{&stone.size}}}};
}

inline Recipe recipe(const Stone& stone) { return {{{stone.a, 0.5F}, {stone.b, 0.5F}}}; }

inline Vec3s color(const Stone& stone, const Patch& patch) {
  Floats height = 0;
  addOctaves(Cell(patch, stone.size), 4, 0.6F, height);
  return blend(stone.a, stone.b, saturate(0.5F + 0.5F * height), patch);
}

}  // namespace heartloop::world::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
