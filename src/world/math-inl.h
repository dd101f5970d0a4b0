/// Functions of lanes, to about five digits where they are not exact.
#if defined(HEARTLOOP_WORLD_MATH_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HEARTLOOP_WORLD_MATH_INL_H
#undef HEARTLOOP_WORLD_MATH_INL_H
#else
#define HEARTLOOP_WORLD_MATH_INL_H
#endif

#include <heartloop/core/geometry.h>

#include "world/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace heartloop::world::HWY_NAMESPACE {

HWY_INLINE Floats square(Floats a) { return a * a; }
HWY_INLINE Floats fraction(Floats a) { return a - floor(a); }
HWY_INLINE Floats mix(Floats a, Floats b, Floats u) { return mulAdd(b - a, u, a); }

/// 1 / √a to nearly a float's full precision, in half the time. `a` must be above 0.
HWY_INLINE Floats inverseSqrt(Floats a) {
  const Floats rough = roughInverseSqrt(a);
  return mulAdd(0.5F * rough, 1 - a * rough * rough, rough);
}

/// NaN becomes `least`.
HWY_INLINE Floats clamp(Floats a, Floats least, Floats most) { return select(a > least, min(a, most), least); }
HWY_INLINE Floats saturate(Floats a) { return clamp(a, 0, 1); }

HWY_INLINE Floats smoothstep(Floats u) {
  u = saturate(u);
  return u * u * (3 - 2 * u);
}

/// The coefficients start with the constant one.
template <class... Higher>
HWY_INLINE Floats polynomial(Floats x, float constant, Higher... higher) {
  if constexpr (sizeof...(higher) == 0) {
    return constant;
  } else {
    return mulAdd(x, polynomial(x, higher...), constant);
  }
}

/// `a` must be above 0.
HWY_INLINE Floats log2(Floats a) {
  constexpr std::int32_t rootOfHalf = 0x3f3504f3;
  const Ints exponent = (bitsOf(a) - rootOfHalf) >> 23;
  const Floats mantissa = fromBits(bitsOf(a) - (exponent << 23));
  const Floats s = (mantissa - 1) / (mantissa + 1);
  constexpr float k = 2 * std::numbers::log2e_v<float>;
  return mulAdd(s, polynomial(s * s, k, k / 3, k / 5), toFloats(exponent));
}

HWY_INLINE Floats exp2(Floats a) {
  a = clamp(a, -60, 60);
  const Ints whole = nearestSmallInts(a);
  const Floats x = (a - toFloats(whole)) * std::numbers::ln2_v<float>;
  return fromBits(bitsOf(polynomial(x, 1, 1, 1 / 2.0F, 1 / 6.0F, 1 / 24.0F, 1 / 120.0F)) + (whole << 23));
}

HWY_INLINE Floats pow(Floats base, Floats exponent) { return exp2(exponent * log2(base)); }

/// The sine of an angle that is counted in whole turns.
HWY_INLINE Floats sinOfTurns(Floats turns) {
  const Floats half = turns - round(turns);
  const Floats x = withSignOf(min(abs(half), 0.5F - abs(half)), half) * float(2 * pi);
  return x * polynomial(x * x, 1, -1 / 6.0F, 1 / 120.0F, -1 / 5040.0F, 1 / 362880.0F);
}

HWY_INLINE Floats cosOfTurns(Floats turns) { return sinOfTurns(turns + 0.25F); }

/// The angle of (x, y) from the x axis, in turns from −½ to ½.
HWY_INLINE Floats turnsOf(Floats x, Floats y) {
  const Floats slope = min(abs(x), abs(y)) / max(max(abs(x), abs(y)), 1e-30F);
  // The series converges quickly for the tangent of half the angle.
  const Floats s = slope / (1 + sqrt(1 + slope * slope));
  Floats turns = s * polynomial(s * s, 1, -1 / 3.0F, 1 / 5.0F, -1 / 7.0F, 1 / 9.0F) * float(1 / pi);
  turns = select(abs(y) > abs(x), 0.25F - turns, turns);
  return withSignOf(select(x < 0, 0.5F - turns, turns), y);
}

}  // namespace heartloop::world::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
