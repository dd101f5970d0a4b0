/// A texture as a landscape, whose brightness is its height.
#if defined(HEARTLOOP_WORLD_BUMPS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HEARTLOOP_WORLD_BUMPS_INL_H
#undef HEARTLOOP_WORLD_BUMPS_INL_H
#else
#define HEARTLOOP_WORLD_BUMPS_INL_H
#endif

#include "world/textures-inl.h"

HWY_BEFORE_NAMESPACE();
namespace heartloop::world::HWY_NAMESPACE {

HWY_INLINE Floats brightness(const Vec3s& color) { return dot(color, Vec3(0.2126F, 0.7152F, 0.0722F)); }

/// Which way the bumps of a square patch rise, and by how much for each unit of the world. It takes three heights.
inline Vec3s slopeBySampling(const Patch& patch) {
  Patch spot = patch;
  const auto heightAt = [&](const Vec3s& center) HWY_ATTR {
    spot.center = center;
    return brightness(colorOver(patch.coat.material->bump, spot));
  };
  const Vec3s corner = patch.center - (patch.across + patch.along) * (1 / 3.0F);
  const Floats height = heightAt(corner);
  return (patch.across * (heightAt(corner + patch.across) - height) +
          patch.along * (heightAt(corner + patch.along) - height)) *
         (1 / dot(patch.across, patch.across));
}

/// A pattern that knows a quicker way has an overload in its own file.
template <class Kind>
HWY_INLINE Vec3s slope(const Kind&, const Patch& patch) {
  return slopeBySampling(patch);
}

}  // namespace heartloop::world::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
