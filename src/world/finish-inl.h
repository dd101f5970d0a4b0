/// Each lane's material, with its textures looked up.
#if defined(HEARTLOOP_WORLD_FINISH_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HEARTLOOP_WORLD_FINISH_INL_H
#undef HEARTLOOP_WORLD_FINISH_INL_H
#else
#define HEARTLOOP_WORLD_FINISH_INL_H
#endif

#include "world/textures-inl.h"

HWY_BEFORE_NAMESPACE();
namespace heartloop::world::HWY_NAMESPACE {

struct Finish {
  Vec3s color;
  Vec3s meanColor;  ///< What `color` would be with its pattern blurred away.
  Vec3s transmit;
  Floats ambient, diffuse, specular, shininess, reflect, ior, blur, roughness, metallic;
  Mask cookTorrance, bumped;

  /// Takes `material` in `lanes`, but for its patterns. The first one is `forAll`, so that every lane holds something.
  template <bool forAll>
  HWY_INLINE void take(const Material& material, Mask lanes) {
    const auto set = [&](auto& field, const auto& value) HWY_ATTR {
      if constexpr (forAll) {
        field = value;
      } else {
        assign(lanes, field, value);
      }
    };
    set(color, material.color.mean());
    set(meanColor, material.color.mean());
    set(transmit, material.transmit);
    set(ambient, material.ambient);
    set(diffuse, material.diffuse);
    set(specular, material.specular);
    set(shininess, material.shininess);
    set(reflect, material.reflect);
    set(ior, material.ior);
    set(blur, material.blur);
    set(roughness, material.roughness);
    set(metallic, material.metallic);
    const Mask physical = lanes & everyLane(material.model == Highlight::cookTorrance);
    cookTorrance = forAll ? physical : cookTorrance | physical;
  }
};

/// `surface` must have a lane. Bumps tilt its normal. Without patterns, only its `lanes` and `coat` are read.
template <bool withPatterns = true>
HWY_INLINE Finish finishOf(const Stage& stage, Surface& surface) {
  Finish finish;
  finish.bumped = everyLane(false);
  bool first = true;
  forEachValue(surface.coat, surface.lanes, [&](int index, Mask lanes) HWY_ATTR {
    const Coat& coat = stage.coats[index];
    const Material& material = *coat.material;
    first ? finish.take<true>(material, lanes) : finish.take<false>(material, lanes);
    first = false;
    if (!withPatterns || (!material.color.pattern() && !material.bump.pattern())) return;
    const Patch patch = patchOf(stage, surface, coat, lanes);
    assign(lanes, finish.color, colorOver(material.color, patch));
    if (!material.bump.pattern()) return;
    assign(lanes, surface.normal, bumpedNormal(patch));
    finish.bumped |= lanes;
  });
  return finish;
}

}  // namespace heartloop::world::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
