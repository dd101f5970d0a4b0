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

/// Smooth, 0 on average, and mostly from −1 to 1. Its features are about 1 across.
HWY_INLINE Floats perlin(const Vec3s& p) {
  const Vec3s corner = floor(p);
  const Vec3s inside = p - corner;
  constexpr std::array primes{0x2c1b3c6d, 0x297a2d39, 0x68e31da5};
  const Ints x = nearestInts(corner.x) * primes[0];
  const Ints y = nearestInts(corner.y) * primes[1];
  const Ints z = nearestInts(corner.z) * primes[2];

  // Each corner has a slope of its own, whose three parts are different bits of one hash.
  const auto from = [&](int dx, int dy, int dz) HWY_ATTR {
    Ints hash = (x + dx * primes[0]) ^ (y + dy * primes[1]) ^ (z + dz * primes[2]);
    hash = (hash ^ hash >> 15) * 0x5bd1e995;
    return dot({toFloats(hash), toFloats(hash << 8), toFloats(hash << 16)}, inside - Vec3(dx, dy, dz));
  };
  const auto ease = [](Floats u) HWY_ATTR { return u * u * u * polynomial(u, 10, -15, 6); };
  const Vec3s u(ease(inside.x), ease(inside.y), ease(inside.z));
  const auto layer = [&](int dz) HWY_ATTR {
    return mix(mix(from(0, 0, dz), from(1, 0, dz), u.x), mix(from(0, 1, dz), from(1, 1, dz), u.x), u.y);
  };
  return mix(layer(0), layer(1), u.z) * (2.0F / 0x80000000U);
}

/// Ever finer noise, each octave `persistence` times as strong as the last. What is too fine to see is left out.
HWY_NOINLINE inline void addOctaves(const Cell& cell, int octaves, float persistence, Floats& sum) {
  // Turning each octave hides the lattice.
  constexpr Affine twice{{0, 1.6F, 1.2F}, {-1.6F, 0.72F, -0.96F}, {-1.2F, -0.96F, 1.28F}, {0.3F, 0.7F, 0.1F}};
  Vec3s p = cell.center * 0.5F;
  Floats width = cell.width();
  float strength = 1;
  for (int octave = 0; octave < octaves; ++octave, strength *= persistence) {
    const Floats kept = clarity(width, 1.5F);
    if (none(cell.lanes & (kept > 0))) break;
    p = mapPoint(twice, p);
    sum += perlin(p) * kept * strength;
    width *= 2;
  }
}

}  // namespace heartloop::world::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
