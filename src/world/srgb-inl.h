/// From linear light to pixels.
#if defined(HEARTLOOP_WORLD_SRGB_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HEARTLOOP_WORLD_SRGB_INL_H
#undef HEARTLOOP_WORLD_SRGB_INL_H
#else
#define HEARTLOOP_WORLD_SRGB_INL_H
#endif

#include "world/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace heartloop::world::HWY_NAMESPACE {

/// The sRGB curve, from 0 to 1 and within a quarter of a byte's step. It clamps, and takes NaN as 0.
HWY_INLINE Floats encodeSrgb(Floats linear) {
  linear = saturate(linear);
  // The curve is nearly a parabola in the fourth root.
  const Floats curve =
      polynomial(roughInverseSqrt(roughInverseSqrt(linear)), -0.065081F, 0.199954F, 1.112090F, -0.323432F, 0.076492F);
  return select(linear < 0.0031308F, linear * 12.92F, curve);
}

/// Parts from 0 to 255, as the bits of a Pixel.
HWY_INLINE Ints packBytes(Ints alpha, const Vec3s& parts) {
  return alpha << 24 | nearestSmallInts(parts.x) << 16 | nearestSmallInts(parts.y) << 8 | nearestSmallInts(parts.z);
}

/// The bits of the Pixels that show `color`, in linear light, over the share `alpha` of their area.
HWY_INLINE Ints toPixels(const Vec3s& color, Floats alpha) {
  const Floats full = alpha * 255;
  return packBytes(nearestSmallInts(full), Vec3s(encodeSrgb(color.x), encodeSrgb(color.y), encodeSrgb(color.z)) * full);
}

}  // namespace heartloop::world::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
