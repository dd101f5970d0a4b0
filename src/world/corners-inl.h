/// A triangle for each lane, and blending across it.
#if defined(HEARTLOOP_WORLD_CORNERS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HEARTLOOP_WORLD_CORNERS_INL_H
#undef HEARTLOOP_WORLD_CORNERS_INL_H
#else
#define HEARTLOOP_WORLD_CORNERS_INL_H
#endif

#include "world/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace heartloop::world::HWY_NAMESPACE {

/// Something that each lane's triangle has at its corners.
struct Corners {
  Vec3s a, b, c;

  [[nodiscard]] HWY_INLINE Vec3s blend(const Vec3s& weights) const {
    return a * weights.x + b * weights.y + c * weights.z;
  }

  /// Of corners that are positions: twice the area, along the normal.
  [[nodiscard]] HWY_INLINE Vec3s area() const { return cross(b - a, c - a); }

  /// Of corners that are positions: the weights that blend them into `p`.
  [[nodiscard]] HWY_INLINE Vec3s weightsOf(const Vec3s& p) const {
    const Vec3s up = normalize(area());
    const Vec3s parts(dot(up, cross(c - b, p - b)), dot(up, cross(a - c, p - c)), dot(up, cross(b - a, p - a)));
    return parts * (1 / dot(up, area()));
  }
};

}  // namespace heartloop::world::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
