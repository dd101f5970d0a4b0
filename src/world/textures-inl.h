/// What every texture can tell about a packet. Each pattern's answers are in its file in textures/.
#if defined(HEARTLOOP_WORLD_TEXTURES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HEARTLOOP_WORLD_TEXTURES_INL_H
#undef HEARTLOOP_WORLD_TEXTURES_INL_H
#else
#define HEARTLOOP_WORLD_TEXTURES_INL_H
#endif

#include "world/surface-inl.h"

HWY_BEFORE_NAMESPACE();
namespace heartloop::world::HWY_NAMESPACE {

/// The part of a surface that a pixel covers, in the world's space: a parallelogram with sides `across` and `along`.
struct Patch {
  const Stage& stage;
  const Surface& surface;
  const Coat& coat;
  Mask lanes;
  bool filtered;  ///< If not, only the centre counts.
  Vec3s center;
  Vec3s across, along;
};

/// The side of a square that is as large as the rectangle of these two, to three digits.
HWY_INLINE Floats widthOf(const Vec3s& across, const Vec3s& along) {
  const auto rootOfLength = [](const Vec3s& side)
                                HWY_ATTR { return roughInverseSqrt(roughInverseSqrt(dot(side, side))); };
  return rootOfLength(across) * rootOfLength(along);
}

/// The patch of `surface` in `lanes`, which all wear `coat`. It is longest along the line of sight.
[[nodiscard]] Patch patchOf(const Stage& stage, const Surface& surface, const Coat& coat, const Mask& lanes);

/// The mean colour of `texture` over `patch`, in linear light.
[[nodiscard]] Vec3s colorOver(const Texture& texture, const Patch& patch);

/// The surface's normal, as the bumps of the patch's material tilt it.
[[nodiscard]] Vec3s bumpedNormal(const Patch& patch);

}  // namespace heartloop::world::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
