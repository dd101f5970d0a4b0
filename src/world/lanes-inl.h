/// One number for each ray of a packet, with operators, so that packet code reads like the scalar formula.
/// Highway compiles it once for each instruction set.
#if defined(HEARTLOOP_WORLD_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HEARTLOOP_WORLD_LANES_INL_H
#undef HEARTLOOP_WORLD_LANES_INL_H
#else
#define HEARTLOOP_WORLD_LANES_INL_H
#endif

#include <hwy/highway.h>

#include <array>
#include <bit>
#include <variant>

HWY_BEFORE_NAMESPACE();
namespace heartloop::world::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::ScalableTag<float>;
using IntTag = hn::ScalableTag<std::int32_t>;

inline constexpr int laneCount = int(hn::MaxLanes(FloatTag()));

/// Yes or no for each lane.
struct Mask {
  hn::Mask<FloatTag> raw;
};

HWY_INLINE Mask firstLanes(int count) { return {hn::FirstN(FloatTag(), count)}; }
HWY_INLINE Mask everyLane(bool yes) { return firstLanes(yes ? laneCount : 0); }
HWY_INLINE Mask operator&(Mask a, Mask b) { return {hn::And(a.raw, b.raw)}; }
HWY_INLINE Mask operator|(Mask a, Mask b) { return {hn::Or(a.raw, b.raw)}; }
HWY_INLINE Mask operator^(Mask a, Mask b) { return {hn::Xor(a.raw, b.raw)}; }
HWY_INLINE Mask operator~(Mask a) { return {hn::Not(a.raw)}; }
HWY_INLINE void operator&=(Mask& a, Mask b) { a = a & b; }
HWY_INLINE void operator|=(Mask& a, Mask b) { a = a | b; }
HWY_INLINE bool none(Mask a) { return hn::AllFalse(FloatTag(), a.raw); }
HWY_INLINE bool any(Mask a) { return !none(a); }

/// Bit i is lane i.
HWY_INLINE std::uint64_t bitsOf(Mask a) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(FloatTag(), a.raw, bytes.data());
  static_assert(std::endian::native == std::endian::little);
  return std::bit_cast<std::uint64_t>(bytes);
}

/// `a` must have one.
HWY_INLINE int firstOf(Mask a) { return int(hn::FindKnownFirstTrue(FloatTag(), a.raw)); }

template <class Number>
struct Lanes {
  using Tag = hn::ScalableTag<Number>;

  hn::Vec<Tag> raw;

  Lanes() = default;
  HWY_INLINE Lanes(hn::Vec<Tag> lanes) : raw(lanes) {}

  /// A whole number may stand for floats, but a fraction never for ints.
  template <class Each>
  requires std::is_same_v<Each, Number> || std::is_same_v<Each, int> HWY_INLINE Lanes(Each each)
      : raw(hn::Set(Tag(), Number(each))) {}

  /// 0, 1, 2 and so on.
  HWY_INLINE static Lanes counting() { return hn::Iota(Tag(), 0); }
  HWY_INLINE static Lanes load(const Number* from) { return hn::LoadU(Tag(), from); }
  HWY_INLINE void store(Number* to) const { hn::StoreU(raw, Tag(), to); }

  HWY_INLINE Number operator[](int lane) const {
    std::array<Number, laneCount> all;
    store(all.data());
    return all[lane];
  }
};

using Floats = Lanes<float>;
using Ints = Lanes<std::int32_t>;

/// Keeps GCC from turning a choice between vectors into a masked store, which the next load would have to wait out.
template <class Vector>
HWY_INLINE Vector keptWhole(Vector lanes) {
#if HWY_TARGET <= HWY_AVX3 && HWY_COMPILER_GCC_ACTUAL
  asm("" : "+v"(lanes.raw));
#endif
  return lanes;
}

HWY_INLINE Floats operator+(Floats a, Floats b) { return a.raw + b.raw; }
HWY_INLINE Floats operator-(Floats a, Floats b) { return a.raw - b.raw; }
HWY_INLINE Floats operator*(Floats a, Floats b) { return a.raw * b.raw; }
HWY_INLINE Floats operator/(Floats a, Floats b) { return a.raw / b.raw; }
HWY_INLINE Floats operator-(Floats a) { return hn::Neg(a.raw); }
HWY_INLINE void operator+=(Floats& a, Floats b) { a = a + b; }
HWY_INLINE void operator*=(Floats& a, Floats b) { a = a * b; }
HWY_INLINE Mask operator<(Floats a, Floats b) { return {a.raw < b.raw}; }
HWY_INLINE Mask operator>(Floats a, Floats b) { return {a.raw > b.raw}; }
HWY_INLINE Mask operator<=(Floats a, Floats b) { return {a.raw <= b.raw}; }
HWY_INLINE Mask operator>=(Floats a, Floats b) { return {a.raw >= b.raw}; }
HWY_INLINE Mask equal(Floats a, Floats b) { return {a.raw == b.raw}; }
HWY_INLINE Floats select(Mask where, Floats yes, Floats no) {
  return keptWhole(hn::IfThenElse(where.raw, yes.raw, no.raw));
}

/// a × b + c, in one step where the processor can.
HWY_INLINE Floats mulAdd(Floats a, Floats b, Floats c) { return hn::MulAdd(a.raw, b.raw, c.raw); }
HWY_INLINE Floats min(Floats a, Floats b) { return hn::Min(a.raw, b.raw); }
HWY_INLINE Floats max(Floats a, Floats b) { return hn::Max(a.raw, b.raw); }
HWY_INLINE Floats abs(Floats a) { return hn::Abs(a.raw); }
HWY_INLINE Floats sqrt(Floats a) { return hn::Sqrt(a.raw); }
HWY_INLINE Floats floor(Floats a) { return hn::Floor(a.raw); }
HWY_INLINE Floats ceil(Floats a) { return hn::Ceil(a.raw); }
HWY_INLINE Floats round(Floats a) { return hn::Round(a.raw); }
HWY_INLINE Floats withSignOf(Floats size, Floats sign) { return hn::CopySign(size.raw, sign.raw); }

/// One lane's value, or the largest, in every lane.
HWY_INLINE Floats spreadLane(Floats a, int lane) {
  return hn::TableLookupLanes(a.raw, hn::IndicesFromVec(FloatTag(), Ints(lane).raw));
}
HWY_INLINE Floats largestLane(Floats a) { return hn::MaxOfLanes(FloatTag(), a.raw); }

/// 1 / √a, to three digits or better. ARM's estimate has only two.
HWY_INLINE Floats roughInverseSqrt(Floats a) {
  return HWY_ARCH_X86 ? Floats(hn::ApproximateReciprocalSqrt(a.raw)) : 1 / sqrt(a);
}

HWY_INLINE Ints operator+(Ints a, Ints b) { return a.raw + b.raw; }
HWY_INLINE Ints operator-(Ints a, Ints b) { return a.raw - b.raw; }
HWY_INLINE Ints operator*(Ints a, Ints b) { return hn::Mul(a.raw, b.raw); }
HWY_INLINE Ints operator&(Ints a, Ints b) { return hn::And(a.raw, b.raw); }
HWY_INLINE Ints operator|(Ints a, Ints b) { return hn::Or(a.raw, b.raw); }
HWY_INLINE Ints operator^(Ints a, Ints b) { return hn::Xor(a.raw, b.raw); }
HWY_INLINE Ints operator<<(Ints a, int bits) { return hn::ShiftLeftSame(a.raw, bits); }
HWY_INLINE Ints operator>>(Ints a, int bits) { return hn::ShiftRightSame(a.raw, bits); }
HWY_INLINE Mask operator<(Ints a, Ints b) { return {hn::RebindMask(FloatTag(), a.raw < b.raw)}; }
HWY_INLINE Mask equal(Ints a, Ints b) { return {hn::RebindMask(FloatTag(), a.raw == b.raw)}; }
HWY_INLINE Ints min(Ints a, Ints b) { return hn::Min(a.raw, b.raw); }
HWY_INLINE Ints max(Ints a, Ints b) { return hn::Max(a.raw, b.raw); }
HWY_INLINE Ints select(Mask where, Ints yes, Ints no) {
  return keptWhole(hn::IfThenElse(hn::RebindMask(IntTag(), where.raw), yes.raw, no.raw));
}

/// Every lane's index must lie inside `table`.
HWY_INLINE Ints gather(const std::int32_t* table, Ints index) { return hn::GatherIndex(IntTag(), table, index.raw); }

/// Each lane's entry of `table`, and the one after it. Fetching them as one takes about half as long.
HWY_INLINE std::array<Ints, 2> gatherPairs(const std::int32_t* table, Ints index) {
  const hn::Repartition<std::int64_t, IntTag> pairs;
  const hn::Half<IntTag> half;
  const auto fetch = [&](auto some) HWY_ATTR {
    const auto offsets = hn::ShiftLeft<2>(hn::PromoteTo(pairs, some));
    return hn::BitCast(IntTag(), hn::GatherOffset(pairs, reinterpret_cast<const std::int64_t*>(table), offsets));
  };
  const auto lower = fetch(hn::LowerHalf(half, index.raw));
  const auto upper = fetch(hn::UpperHalf(half, index.raw));
  return {hn::ConcatEven(IntTag(), upper, lower), hn::ConcatOdd(IntTag(), upper, lower)};
}

HWY_INLINE Ints nearestInts(Floats a) { return hn::NearestInt(a.raw); }
HWY_INLINE Floats toFloats(Ints a) { return hn::ConvertTo(FloatTag(), a.raw); }
HWY_INLINE Ints bitsOf(Floats a) { return hn::BitCast(IntTag(), a.raw); }
HWY_INLINE Floats fromBits(Ints a) { return hn::BitCast(FloatTag(), a.raw); }

/// As nearestInts and quicker, within ±2²². The sum has no room for a fraction, so its low bits are the answer.
HWY_INLINE Ints nearestSmallInts(Floats a) {
  const Floats shift = 0x1.8p23F;
  return bitsOf(a + shift) - bitsOf(shift);
}

/// Calls `visit(value, lanes)` once for each value that `values` has among `wanted`, with the lanes that have it.
template <class Visit>
HWY_INLINE void forEachValue(Ints values, Mask wanted, Visit&& visit) {
  std::array<std::int32_t, laneCount> all;
  values.store(all.data());
  while (any(wanted)) {
    const int value = all[firstOf(wanted)];
    const Mask alike = wanted & equal(values, value);
    wanted = wanted ^ alike;
    visit(value, alike);
  }
}

/// As std::visit, which is not compiled for this instruction set and so must not handle lanes.
template <std::size_t index = 0, class Variant, class Visit>
HWY_INLINE auto visitInLanes(const Variant& variant, Visit&& visit) {
  if constexpr (index + 1 < std::variant_size_v<Variant>) {
    if (variant.index() != index) return visitInLanes<index + 1>(variant, visit);
  }
  return visit(*std::get_if<index>(&variant));
}

}  // namespace heartloop::world::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
