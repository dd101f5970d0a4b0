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
  const Floats width = cell.width();
  const Vec3s& p = cell.center;

  // Everything runs along the trunk. Some years are lean, and the rings of those lie closer.
  const Floats radius = length(p * Vec3(1, 0, 1)) +
                        0.8F * octavesAt(p * Vec3(0.17F, 0.035F, 0.17F), 0.17F * width, cell.lanes, 3, 0.3F).value;
  const Floats age = radius + 0.3F * sinOfTurns(0.23F * radius) + 0.12F * sinOfTurns(0.61F * radius);

  // A ring darkens through its year and pales at once in spring. The mean of a squared rise and fall is a third.
  const Floats season = fraction(age);
  const Floats spring = clamp(2.5F * width, 0.08F, 0.5F);
  const Floats ring = square(min(season / (1 - spring), (1 - season) / spring));
  const Floats fibres = octavesAt(p * Vec3(5, 0.2F, 5), 5 * width, cell.lanes, 2, 0.8F).value;
  const Floats darkness = mix(1.0F / 3, ring, 0.8F * clarity(width, 0.7F));
  return blend(wood.a, wood.b, saturate(darkness + 0.15F * fibres), patch);
}

}  // namespace heartloop::world::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
