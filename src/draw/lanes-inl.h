/// Vectors of pixels, and the arithmetic of blending them. Like every -inl.h, it is compiled once for each target.

HWY_BEFORE_NAMESPACE();
namespace heartloop::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

namespace {

constexpr hn::CappedTag<float, tileWidth> floats;
constexpr hn::RebindToSigned<decltype(floats)> ints;
constexpr hn::RebindToUnsigned<decltype(floats)> words;
constexpr hn::Repartition<std::int16_t, decltype(floats)> shorts;
constexpr hn::Repartition<std::uint16_t, decltype(floats)> unsignedShorts;
constexpr int lanes = int(hn::MaxLanes(floats));

using Floats = hn::Vec<decltype(floats)>;
using Ints = hn::Vec<decltype(ints)>;
using Shorts = hn::Vec<decltype(shorts)>;
using Words = hn::Vec<decltype(words)>;

HWY_INLINE Floats splat(float value) { return hn::Set(floats, value); }

/// 0, 1, 2, …
HWY_INLINE Ints laneNumbers() {
  alignas(64) static constexpr std::int32_t numbers[tileWidth] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  return hn::Load(ints, numbers);
}

/// NaN becomes `low`.
HWY_INLINE Floats clamp(Floats value, Floats low, Floats high) { return hn::Min(hn::Max(value, low), high); }

/// Adding 2²³ leaves a × b, rounded, in a float's low 23 bits, which takes one instruction. It must fit there.
HWY_INLINE Ints roundedInLowBits(Floats a, Floats b) { return hn::BitCast(ints, hn::MulAdd(a, b, splat(1 << 23))); }

/// Copies the low (0) or the high (1) half of each 32 bits into both halves.
template <int Half>
HWY_INLINE Shorts bothHalves(Shorts pairs) {
  constexpr auto pick = [](int pair) { return std::uint32_t(0x01000100 + 0x02020202 * (2 * pair + Half)); };
  alignas(16) static constexpr std::uint32_t order[] = {pick(0), pick(1), pick(2), pick(3)};
  return hn::TableLookupBytes(pairs, hn::BitCast(shorts, hn::LoadDup128(words, order)));
}

/// For each pixel, a factor from 0 to 1 in fixed point.
struct Weights {
  static constexpr float one = 32767;

  /// Each of `factors` times `strength`.
  [[nodiscard]] static HWY_INLINE Weights of(Floats factors, float strength = 1) {
    return {bothHalves<0>(hn::BitCast(shorts, roundedInLowBits(factors, splat(strength * one))))};
  }

  Shorts value;
};

HWY_INLINE Shorts operator*(Shorts channels, Weights weights) { return hn::MulFixedPoint15(channels, weights.value); }

/// Pixels with 16 bits for each channel, which leaves room to calculate.
struct Pixels {
  Shorts blueRed;
  Shorts greenAlpha;

  [[nodiscard]] static HWY_INLINE Pixels unpack(Words packed) {
    return {hn::BitCast(shorts, packed) & hn::Set(shorts, 255),
            hn::BitCast(shorts, hn::ShiftRight<8>(hn::BitCast(unsignedShorts, packed)))};
  }
  [[nodiscard]] static HWY_INLINE Pixels load(const Pixel* from) { return unpack(hn::LoadU(words, from)); }

  HWY_INLINE void store(Pixel* to) const {
    hn::StoreU(hn::BitCast(words, blueRed | hn::ShiftLeft<8>(greenAlpha)), words, to);
  }
};

HWY_INLINE Pixels operator+(Pixels a, Pixels b) { return {a.blueRed + b.blueRed, a.greenAlpha + b.greenAlpha}; }
HWY_INLINE Pixels operator-(Pixels a, Pixels b) { return {a.blueRed - b.blueRed, a.greenAlpha - b.greenAlpha}; }
HWY_INLINE Pixels operator*(Pixels a, Weights weights) { return {a.blueRed * weights, a.greenAlpha * weights}; }

HWY_INLINE Pixels lerp(Pixels from, Pixels to, Weights weights) { return from + (to - from) * weights; }

HWY_INLINE Pixels over(Pixels source, Pixels backdrop) {
  const Shorts showing = bothHalves<1>(source.greenAlpha) ^ hn::Set(shorts, 255);
  return source + backdrop * Weights{hn::ShiftLeft<7>(showing) | hn::ShiftRight<1>(showing)};
}

}  // namespace
}  // namespace heartloop::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
