/// What every object can tell about a packet, in the world's space. Each shape's answers are in its file in shapes/.
#if defined(HEARTLOOP_WORLD_SHAPES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HEARTLOOP_WORLD_SHAPES_INL_H
#undef HEARTLOOP_WORLD_SHAPES_INL_H
#else
#define HEARTLOOP_WORLD_SHAPES_INL_H
#endif

#include "world/probe-inl.h"

HWY_BEFORE_NAMESPACE();
namespace heartloop::world::HWY_NAMESPACE {

/// Unit vectors that point out of the shape. In a shape's own file they may have any length.
struct Normals {
  Vec3s face;    ///< The true one.
  Vec3s smooth;  ///< The one to shade with.
};

/// Places in a picture, from (0, 0) at its bottom left to (1, 1) at its top right.
struct Unwrapped {
  Floats u, v;
  bool seam = false;  ///< Whether u goes round, and jumps from 1 to 0.
};

/// Points on an object. `triangle` counts only on a Figure, and only in `lanes`.
struct Contact {
  const Object& object;
  Vec3s point;
  Ints triangle;
  Mask lanes;
};

/// Offers `probe` each place where `rays` cross `object`.
void findCrossings(const Object& object, const Rays& rays, Probe& probe);

[[nodiscard]] Normals normalsOn(const Contact& contact);

/// Where a picture lies on the object. The points may be a little off it, and `normal` says which face they belong to.
[[nodiscard]] Unwrapped unwrap(const Contact& contact, const Vec3s& normal);

}  // namespace heartloop::world::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
