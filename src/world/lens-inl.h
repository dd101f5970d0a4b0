/// The rays that a view casts through a picture.
#if defined(HEARTLOOP_WORLD_LENS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HEARTLOOP_WORLD_LENS_INL_H
#undef HEARTLOOP_WORLD_LENS_INL_H
#else
#define HEARTLOOP_WORLD_LENS_INL_H
#endif

#include "world/rays-inl.h"
#include "world/view.h"

HWY_BEFORE_NAMESPACE();
namespace heartloop::world::HWY_NAMESPACE {

/// How wide a pixel's bundle of rays is at t: width + t × spread.
struct RayCone {
  Floats width, spread;

  [[nodiscard]] HWY_INLINE Floats at(Floats t) const { return mulAdd(t, spread, width); }
};

struct Sight {
  Rays rays;
  RayCone cone;
  Mask sees;  ///< A wide fish eye sees nothing in the corners.
};

/// `x` and `y` count pixels from the top left corner of a picture of `size`, so centres fall on halves.
HWY_INLINE Sight sightThrough(const View& view, Size size, Floats x, Floats y) {
  const float perPixel = 2 / float(size.shorterSide());
  x = (x - float(size.width) / 2) * perPixel;
  y = (float(size.height) / 2 - y) * perPixel;

  Floats field = view.halfField;
  if (view.bulge.strength != 0) {
    const Floats dome = saturate(1 - (x * x + y * y) / (view.bulge.radius * view.bulge.radius));
    field *= 1 - square(dome) * (view.bulge.strength / (1 + view.bulge.strength));
  }
  const Vec3s aside = Vec3s(view.right) * (x * field) + Vec3s(view.up) * (y * field);
  const Floats pixel = field * perPixel;

  if (view.projection == Projection::parallel) {
    return {{aside + view.eye, view.forward}, {pixel, 0}, everyLane(true)};
  }
  if (view.projection == Projection::fisheye) {
    const Floats turns = length(aside) * float(0.5 / pi);
    const Vec3s way = Vec3s(view.forward) * cosOfTurns(turns) + normalize(aside) * sinOfTurns(turns);
    return {{view.eye, normalize(way)}, {0, pixel}, turns <= 0.5F};
  }
  const Vec3s way = aside + view.forward;
  const Floats shrink = inverseSqrt(dot(way, way));
  return {{view.eye, way * shrink}, {0, pixel * shrink}, everyLane(true)};
}

}  // namespace heartloop::world::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
