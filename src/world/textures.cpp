/// Hands each question about a pattern to the file of that pattern.
#include "world/pattern.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "world/textures.cpp"
#include <hwy/foreach_target.h>

#include "world/bumps-inl.h"
#include "world/textures.inc"  // Every file in textures/, as listed by mk/kinds.mk.

HWY_BEFORE_NAMESPACE();
namespace heartloop::world::HWY_NAMESPACE {
namespace {

/// The size of a pattern's features. A picture has none of its own.
float grainOf(const Pattern& pattern) {
  return visitInLanes(pattern.kind, [](const auto& kind) {
    if constexpr (requires { kind.size; }) {
      return kind.size;
    } else {
      return 0.25F;
    }
  });
}

}  // namespace

Patch patchOf(const Stage& stage, const Surface& surface, const Coat& coat, const Mask& lanes) {
  const Vec3s zero(Floats(0));
  if (none(lanes & (surface.footprint > 0))) return {stage, surface, coat, lanes, false, surface.position, zero, zero};
  // Seen square on, any direction will do for the long side, and the nudge picks one.
  const Vec3s across = normalize(cross(surface.face, surface.toViewer + Vec3(1e-5F, 2e-5F, 3e-5F)));
  const Floats length = surface.footprint / max(dot(surface.face, surface.toViewer), 1e-4F);
  return {stage,
          surface,
          coat,
          lanes,
          true,
          surface.position,
          across * surface.footprint,
          cross(across, surface.face) * length};
}

Vec3s colorOver(const Texture& texture, const Patch& patch) {
  if (!texture.pattern()) return texture.mean();
  return visitInLanes(texture.pattern()->kind, [&](const auto& kind) HWY_ATTR { return color(kind, patch); });
}

Vec3s bumpedNormal(const Patch& patch) {
  const Material& material = *patch.coat.material;
  const Surface& surface = patch.surface;
  const Pattern& pattern = *material.bump.pattern();
  const float grain = grainOf(pattern) / patch.coat.textureScale;

  // Heights are means over a square that is never too small, which gives a sharp edge a bevel.
  const Floats side = max(widthOf(patch.across, patch.along), 0.02F * grain);
  const Tangents tangents = tangentsOf(surface.face);
  const Patch spot{patch.stage, surface,      patch.coat,        patch.lanes,
                   true,        patch.center, tangents.u * side, tangents.v * side};
  const auto ask = [&](const auto& kind) HWY_ATTR { return slope(kind, spot); };
  const Vec3s rise = visitInLanes(pattern.kind, ask) * (material.bumpDepth * grain);

  // Seen from behind, a bump is a dent. No slope is steeper than 45°.
  const Vec3s tilt = rise * (select(surface.entering, -1.0F, 1.0F) * inverseSqrt(1 + dot(rise, rise)));
  const Vec3s normal = normalize(surface.normal + tilt);
  return normalize(normal - surface.toViewer * min(dot(normal, surface.toViewer), 0));
}

}  // namespace heartloop::world::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace heartloop::world {

Form formOf(Pattern& pattern) {
  return std::visit([](auto& kind) { return HWY_STATIC_DISPATCH(form)(kind); }, pattern.kind);
}

Recipe recipeOf(const Pattern& pattern) {
  return std::visit([](const auto& kind) { return HWY_STATIC_DISPATCH(recipe)(kind); }, pattern.kind);
}

}  // namespace heartloop::world
#endif
