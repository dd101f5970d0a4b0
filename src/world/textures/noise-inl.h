/// Perlin's noise, from which marble, stone and wood are made.
#if defined(HEARTLOOP_WORLD_TEXTURES_NOISE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HEARTLOOP_WORLD_TEXTURES_NOISE_INL_H
#undef HEARTLOOP_WORLD_TEXTURES_NOISE_INL_H
#else
#define HEARTLOOP_WORLD_TEXTURES_NOISE_INL_H
#endif

#include "world/textures/cell-inl.h"

HWY_BEFORE_NAMESPACE();
namespace heartloop::world::HWY_NAMESPACE {

/// A noise's value, and how much it grows along each axis. Only those who ask for the `slope` pay for it.
struct Noise {
  Floats value;
  Vec3s slope;
};

/// Where points lie along one axis of the lattice.
struct LatticePlace {
  HWY_INLINE LatticePlace(Floats x, int prime)
      : inside(x - floor(x)), lower(nearestSmallInts(floor(x)) * prime), upper(lower + prime) {}

  Floats inside;      ///< From 0 to 1.
  Ints lower, upper;  ///< What the corners on each side add to their hashes.
};

/// Eases between the two halves of a cube along `axis`, and within each along the axes before it. Each corner has a
/// slope of its own, whose three parts are different bits of its hash.
template <int axis>
HWY_INLINE Noise easedAlong(const std::array<LatticePlace, 3>& places, Ints hash, const Vec3s& fromCorner) {
  if constexpr (axis < 0) {
    hash = (hash ^ hash >> 15) * 0x5bd1e995;
    const Vec3s slope(toFloats(hash), toFloats(hash << 8), toFloats(hash << 16));
    return {dot(slope, fromCorner), slope};
  } else {
    constexpr auto part = std::array{&Vec3s::x, &Vec3s::y, &Vec3s::z}[axis];
    const auto& [u, lower, upper] = places[axis];
    Vec3s fromUpper = fromCorner;
    fromUpper.*part = u - 1;
    const Noise a = easedAlong<axis - 1>(places, hash ^ lower, fromCorner);
    const Noise b = easedAlong<axis - 1>(places, hash ^ upper, fromUpper);
    const Floats share = u * u * u * polynomial(u, 10, -15, 6);
    Noise between{mix(a.value, b.value, share), mix(a.slope, b.slope, share)};
    between.slope.*part += (b.value - a.value) * (30 * square(u - u * u));
    return between;
  }
}

/// Smooth, 0 on average, and mostly from −1 to 1. Its features are about 1 across.
HWY_INLINE Noise perlin(const Vec3s& p) {
  const std::array<LatticePlace, 3> places{{{p.x, 0x2c1b3c6d}, {p.y, 0x297a2d39}, {p.z, 0x68e31da5}}};
  const Noise noise = easedAlong<2>(places, 0, {places[0].inside, places[1].inside, places[2].inside});
  constexpr float scale = 2.0F / 0x80000000U;
  return {noise.value * scale, noise.slope * scale};
}

/// Ever finer noise, each octave `persistence` times as strong as the last. What is finer than `width` is left out.
HWY_INLINE Noise octavesAt(const Vec3s& point, Floats width, Mask lanes, int count, float persistence) {
  // Turning each octave hides the lattice.
  static constexpr Affine twice{{0, 1.6F, 1.2F}, {-1.6F, 0.72F, -0.96F}, {-1.2F, -0.96F, 1.28F}, {0.3F, 0.7F, 0.1F}};
  Affine toOctave = Affine::scaling(Vec3(0.5F));
  Vec3s p = point * 0.5F;
  Noise sum{0, Vec3(0)};
  float strength = 1;
  for (int octave = 0; octave < count; ++octave, strength *= persistence, width *= 2) {
    const Floats kept = clarity(width, 1.5F) * strength;
    if (none(lanes & (kept > 0))) break;
    p = mapPoint(twice, p);
    toOctave = twice * toOctave;
    const Noise noise = perlin(p);
    sum = {sum.value + noise.value * kept, sum.slope + unmapNormal(toOctave, noise.slope) * kept};
  }
  return sum;
}

}  // namespace heartloop::world::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
