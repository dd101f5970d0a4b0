/// Vectors of colours, and the distances between them.
/// kernels.cpp includes this once for each instruction set.

HWY_BEFORE_NAMESPACE();
namespace heartloop::gif::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// One lane for each pixel.
constexpr hn::CappedTag<std::int32_t, widestVector> ints;

constexpr hn::Rebind<Treatment, decltype(ints)> bytes;
constexpr int lanes = hn::MaxLanes(ints);
using Ints = hn::Vec<decltype(ints)>;
using Mask = hn::Mask<decltype(ints)>;

HWY_INLINE Ints all(std::uint32_t value) { return hn::Set(ints, std::int32_t(value)); }
HWY_INLINE Ints load(const void* cells) { return hn::LoadU(ints, static_cast<const std::int32_t*>(cells)); }
HWY_INLINE void store(Ints values, void* cells) { hn::StoreU(values, ints, static_cast<std::int32_t*>(cells)); }
HWY_INLINE Ints loadTreatments(const Treatment* cells) { return hn::PromoteTo(ints, hn::LoadU(bytes, cells)); }
HWY_INLINE Ints where(Mask mask, std::uint32_t value) { return hn::IfThenElseZero(mask, all(value)); }
HWY_INLINE Mask has(Ints treatments, Treatment flag) { return hn::TestBit(treatments, all(flag)); }
HWY_INLINE Mask isOpaque(Ints colors) { return colors < all(0); }
HWY_INLINE bool any(Mask mask) { return !hn::AllFalse(ints, mask); }
HWY_INLINE Ints channel(Ints colors, int part) { return hn::ShiftRightSame(colors, 8 * part) & all(255); }

/// In each lane, the product of the low halves plus that of the high halves.
template <class Vector>
HWY_INLINE Vector dotOfHalves(Vector a, Vector b) {
  constexpr hn::DFromV<Vector> wholes;
  constexpr hn::Repartition<std::int16_t, decltype(wholes)> halves;
  Vector odd = hn::Zero(wholes);
  const Vector even =
      hn::ReorderWidenMulAccumulate(wholes, hn::BitCast(halves, a), hn::BitCast(halves, b), hn::Zero(wholes), odd);
  return hn::RearrangeToOddPlusEven(even, odd);
}

/// Over red, green and blue.
template <class Vector>
HWY_INLINE Vector squaredDistances(Vector a, Vector b) {
  constexpr hn::DFromV<Vector> wholes;
  constexpr hn::Repartition<std::int16_t, decltype(wholes)> halves;
  const auto squared = [&](Vector c, Vector d, int parts) HWY_ATTR {
    const Vector mask = hn::Set(wholes, parts);
    const Vector difference = hn::BitCast(wholes, hn::BitCast(halves, c & mask) - hn::BitCast(halves, d & mask));
    return dotOfHalves(difference, difference);
  };
  return squared(a, b, 0xff00ff) + squared(hn::ShiftRight<8>(a), hn::ShiftRight<8>(b), 0xff);
}

int nearestIndex(const Palette::SearchTable& table, int count, Pixel color) {
  const Ints wantedBlueAndRed = all((color & 0xff00ff) * 4);
  const Ints wantedGreenAndAlpha = all((color >> 8 & 0xff00ff) * 4);
  Ints best = all(std::numeric_limits<std::int32_t>::max());
  for (int first = 0; first < count; first += lanes) {
    best = hn::Min(best, load(&table.lengthAndIndex[first]) +
                             dotOfHalves(load(&table.greenAndAlpha[2 * first]), wantedGreenAndAlpha) +
                             dotOfHalves(load(&table.blueAndRed[2 * first]), wantedBlueAndRed));
  }
  return hn::GetLane(hn::MinOfLanes(ints, best)) & 255;
}

}  // namespace
}  // namespace heartloop::gif::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
