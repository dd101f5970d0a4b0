/// Stone: noise, and nothing else.
#if defined(HEARTLOOP_WORLD_TEXTURES_STONE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HEARTLOOP_WORLD_TEXTURES_STONE_INL_H
#undef HEARTLOOP_WORLD_TEXTURES_STONE_INL_H
#else
#define HEARTLOOP_WORLD_TEXTURES_STONE_INL_H
#endif

#include "world/bumps-inl.h"
#include "world/textures/noise-inl.h"

HWY_BEFORE_NAMESPACE();
namespace heartloop::world::HWY_NAMESPACE {

inline Form form(Stone& stone) {
  return {"stone", {{"a", &stone.a}, {"b", &stone.b}, {"size", Positive{&stone.size}}}};
}

inline Recipe recipe(const Stone& stone) { return {{{stone.a, 0.5F}, {stone.b, 0.5F}}}; }

HWY_INLINE Noise noiseOf(const Stone& stone, const Patch& patch, float blur = 1) {
  const Cell cell(patch, stone.size);
  return octavesAt(cell.center, blur * cell.width(), cell.lanes, 4, 0.6F);
}

inline Vec3s color(const Stone& stone, const Patch& patch) {
  return blend(stone.a, stone.b, saturate(0.5F + 0.5F * noiseOf(stone, patch).value), patch);
}

/// Stone makes most bumps, and its noise knows its own slope. Its peaks are not cut off as its colours are.
inline Vec3s slope(const Stone& stone, const Patch& patch) {
  if (stone.a.pattern() || stone.b.pattern()) return slopeBySampling(patch);
  // The finest grain is the steepest, and would sparkle.
  const Noise noise = noiseOf(stone, patch, 1.2F);
  const Floats rise = brightness(stone.b.mean() - stone.a.mean()) * (0.5F / stone.size);
  const Vec3s inSpace = unmapNormal(patch.coat.toTexture, noise.slope) * rise;
  return inSpace - patch.surface.face * dot(inSpace, patch.surface.face);
}

}  // namespace heartloop::world::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
