/// The points of the world that a packet sees.
#if defined(HEARTLOOP_WORLD_SURFACE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HEARTLOOP_WORLD_SURFACE_INL_H
#undef HEARTLOOP_WORLD_SURFACE_INL_H
#else
#define HEARTLOOP_WORLD_SURFACE_INL_H
#endif

#include "world/lens-inl.h"
#include "world/shapes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace heartloop::world::HWY_NAMESPACE {

struct Surface {
  Mask lanes;     ///< Those that see one. The other lanes of the other fields mean nothing.
  Mask entering;  ///< Those that see it from outside.
  Ints object, triangle, coat;
  Vec3s position;

  // Unit vectors.
  Vec3s toViewer;
  Vec3s normal;  ///< The one to shade with, turned to the viewer.
  Vec3s face;    ///< The true one, turned to the viewer.

  /// How far `position` may be from the true surface. It follows the scene's own scale.
  Floats tolerance;

  /// The width of a pixel here, square to the line of sight. 0 leaves textures unfiltered.
  Floats footprint;

  /// Where a ray can start without hitting this surface again.
  [[nodiscard]] HWY_INLINE Vec3s justAbove() const { return position + face * tolerance; }
  [[nodiscard]] HWY_INLINE Rays raysAlong(const Vec3s& direction) const {
    return {position + face * withSignOf(tolerance, dot(direction, face)), direction};
  }
};

}  // namespace heartloop::world::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
