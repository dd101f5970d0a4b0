// The GIF encoder's vector loops. They use whole numbers only, so every processor gives the same bytes.
#include "formats/gif/dither.h"
#include "formats/gif/palette.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "formats/gif/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace heartloop::gif::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// One lane for each pixel, or the two halves of each.
constexpr hn::CappedTag<std::int32_t, widestVector> ints;
constexpr hn::Repartition<std::int16_t, decltype(ints)> halves;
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
HWY_INLINE Ints dotOfHalves(Ints a, Ints b) {
  Ints odd = all(0);
  const Ints even = hn::ReorderWidenMulAccumulate(ints, hn::BitCast(halves, a), hn::BitCast(halves, b), all(0), odd);
  return hn::RearrangeToOddPlusEven(even, odd);
}

HWY_INLINE Ints squaredDistance(Ints a, Ints b) {
  const auto blueAndRedOf = [](Ints colors) HWY_ATTR { return hn::BitCast(halves, colors & all(0xff00ff)); };
  const Ints blueAndRed = hn::BitCast(ints, blueAndRedOf(a) - blueAndRedOf(b));
  const Ints green = (channel(a, 1) - channel(b, 1)) & all(0xffff);
  return dotOfHalves(blueAndRed, blueAndRed) + dotOfHalves(green, green);
}

int nearestIndex(const Palette::SearchTable& table, int count, Pixel color) {
  const Ints wantedBlueAndRed = all((color & 0xff00ff) * 4);
  const Ints wantedGreen = all(green(color) * 4);
  Ints best = all(std::numeric_limits<std::int32_t>::max());
  for (int first = 0; first < count; first += lanes) {
    best = hn::Min(best, load(&table.lengthAndIndex[first]) + dotOfHalves(load(&table.green[2 * first]), wantedGreen) +
                             dotOfHalves(load(&table.blueAndRed[2 * first]), wantedBlueAndRed));
  }
  return hn::GetLane(hn::MinOfLanes(ints, best)) & 255;
}

/// The columns of one row in which something was found.
class Extent {
 public:
  HWY_INLINE Extent() : first_(all(Size::maxSide)), last_(all(0)) {}

  HWY_INLINE void add(Mask found, int x) {
    const Ints columns = hn::Iota(ints, x);
    first_ = hn::IfThenElse(found, hn::Min(first_, columns), first_);
    last_ = hn::IfThenElse(found, columns, last_);
  }

  [[nodiscard]] HWY_INLINE Rect inRow(int y) const {
    return {hn::GetLane(hn::MinOfLanes(ints, first_)), y, hn::GetLane(hn::MaxOfLanes(ints, last_)) + 1, y + 1};
  }

 private:
  Ints first_;
  Ints last_;
};

/// Packs the chosen lanes of one row's vectors, and then hands them on together.
class Collector {
 public:
  explicit Collector(int width) : packed_(width + 2 * lanes) {}

  HWY_INLINE void add(Mask chosen, Ints colors, Ints treatments) {
    if (!any(chosen)) return;
    count_ +=
        hn::CompressStore((colors & all(~opaque)) | hn::ShiftLeft<24>(treatments), chosen, ints, &packed_[count_]);
  }

  void moveTo(Demands& demands) {
    demands.insert(demands.end(), packed_.data(), packed_.data() + count_);
    count_ = 0;
  }

 private:
  std::vector<std::int32_t> packed_;
  std::size_t count_ = 0;
};

/// The treatment of pixels that have changed, from how they differ from their neighbours in the row.
HWY_INLINE Ints treatmentOfChange(const Pixel* pixels, Mask lasting, SurveyRules rules) {
  constexpr int gentleChange = 40;
  constexpr int flatStrictness = 2;
  const Ints colors = load(pixels);
  const auto flatTowards = [&](int side) HWY_ATTR {
    return hn::And(colors == load(pixels + 7 * side), colors == load(pixels + 16 * side));
  };
  const auto gentleTowards = [&](int side) HWY_ATTR {
    return squaredDistance(colors, load(pixels + 8 * side)) < all(gentleChange);
  };

  // The eye finds any patch in a flat area, and the exact colour costs little there.
  const Ints strictness = where(lasting, rules.lastingStrictness) +
                          where(hn::Or(flatTowards(-1), flatTowards(1)), treatment::flat + flatStrictness);
  return all(treatment::changed) | strictness | where(hn::And(gentleTowards(-1), gentleTowards(1)), treatment::smooth);
}

void surveyStrip(const Moment& moment, SurveyRules rules, int top, int bottom, Survey& survey) {
  constexpr int edgeContrast = 200;
  const int width = moment.current.size().width;
  Collector insides(width);
  Collector edges(width);
  Collector wipedColors(width);
  for (int y = top; y < bottom; ++y) {
    const Pixel* previousRow = moment.previous.row(y);
    const Pixel* row = moment.current.row(y);
    const Pixel* nextRow = moment.next.row(y);
    const Pixel* shownRow = moment.shown.row(y);
    Treatment* treatmentRow = moment.treatments.row(y);
    Extent wrongColumns;
    Extent vanishingColumns;
    for (int x = 0; x < width; x += lanes) {
      const Ints colors = load(row + x);
      const Ints next = load(nextRow + x);
      const Ints shown = load(shownRow + x);
      const Mask there = isOpaque(colors);
      const Mask missing = hn::AndNot(isOpaque(shown), there);
      const Mask changed = hn::And(there, colors != load(previousRow + x));
      vanishingColumns.add(hn::AndNot(isOpaque(next), there), x);

      Ints treatments = all(0);
      if (any(hn::Or(changed, missing))) {
        treatments = hn::IfThenElse(changed, treatmentOfChange(row + x, colors == next, rules),
                                    where(missing, treatment::wiped | treatment::strictness));
        const Ints error = squaredDistance(colors, shown) << (treatments & all(treatment::strictness));
        const Mask wrong = hn::Or(missing, hn::And(changed, error > all(rules.negligible)));
        const Mask edge = squaredDistance(colors, load(row + x - 1)) > all(edgeContrast);
        wrongColumns.add(wrong, x);
        survey.changed += std::int64_t(hn::CountTrue(ints, hn::Or(changed, missing)));
        insides.add(hn::AndNot(edge, hn::And(wrong, changed)), colors, treatments);
        edges.add(hn::And(edge, hn::And(wrong, changed)), colors, treatments);
        wipedColors.add(hn::AndNot(changed, missing), shown, treatments);
      }
      hn::StoreU(hn::DemoteTo(bytes, treatments), bytes, treatmentRow + x);
    }
    survey.wrong = unite(survey.wrong, wrongColumns.inRow(y));
    survey.vanishing = unite(survey.vanishing, vanishingColumns.inRow(y));
    insides.moveTo(survey.insides);
    edges.moveTo(survey.edges);
    wipedColors.moveTo(survey.wiped);
  }
}

/// How far the colours drawn in row `y` fall short of their aims.
HWY_INLINE void measureErrors(const Moment& moment, Rect area, int y, Dither& dither) {
  const Ints most = all(16 * Dither::one);  // A colour that the palette lacks must not smear down the picture.
  const Treatment* treatmentRow = moment.treatments.row(y);
  const Pixel* shownRow = moment.shown.row(y);
  const std::array aims{dither.aims.row(0), dither.aims.row(1), dither.aims.row(2)};
  const std::array errors{dither.errors.row(0), dither.errors.row(1), dither.errors.row(2)};
  for (int x = area.left; x < area.right; x += lanes) {
    const Mask changed =
        hn::And(has(loadTreatments(treatmentRow + x), treatment::changed), hn::FirstN(ints, area.right - x));
    const Ints shown = load(shownRow + x);
#pragma GCC unroll 3
    for (int part = 0; part < 3; ++part) {
      const Ints error = load(aims[part] + x) - hn::ShiftLeft<4>(channel(shown, part));
      store(hn::IfThenElseZero(changed, hn::Clamp(error, hn::Neg(most), most)), errors[part] + x);
    }
  }
}

/// What a pixel takes on of `above`, the sum of the three errors over it. Passing on all of an error makes noise, which
/// costs bytes, so mostly only a part is. In a smooth area, nearly all that exceeds a level or so is, so no band can
/// form.
HWY_INLINE Ints carriedDown(Ints above, Mask smooth) {
  const auto third = [](double share) HWY_ATTR { return all(std::uint32_t(share / 3 * 256)); };
  const Ints unseen = all(4 * Dither::one);
  const Ints excess = above - hn::Clamp(above, hn::Neg(unseen), unseen);
  const Ints gentle = dotOfHalves(above, third(0.35)) + dotOfHalves(excess, third(0.6));
  return hn::ShiftRight<8>(hn::IfThenElse(smooth, gentle, dotOfHalves(above, third(0.2))) + all(128));
}

void aimColors(const Moment& moment, Rect area, int y, Dither& dither) {
  if (dither.on && y > area.top) measureErrors(moment, area, y - 1, dither);
  const Treatment* treatmentRow = moment.treatments.row(y);
  const Pixel* row = moment.current.row(y);
  const Pixel* shownRow = moment.shown.row(y);
  Pixel* wantedRow = dither.wanted.row(0);
  const std::array aims{dither.aims.row(0), dither.aims.row(1), dither.aims.row(2)};
  const std::array errors{dither.errors.row(0), dither.errors.row(1), dither.errors.row(2)};
  for (int x = area.left; x < area.right; x += lanes) {
    const Ints treatments = loadTreatments(treatmentRow + x);
    if (!any(treatments != all(0))) continue;
    const Mask smooth = has(treatments, treatment::smooth);
    const Ints colors = load(row + x);
    Ints wanted = all(0);
#pragma GCC unroll 3
    for (int part = 0; part < 3; ++part) {
      const Ints above = load(errors[part] + x - 1) + load(errors[part] + x) + load(errors[part] + x + 1);
      const Ints carried = carriedDown(above, smooth);
      const Ints aim = hn::Clamp(hn::ShiftLeft<4>(channel(colors, part)) + carried, all(0), all(255 * Dither::one));
      store(aim, aims[part] + x);
      wanted |= hn::ShiftLeftSame(hn::ShiftRight<4>(aim + all(Dither::one / 2)), 8 * part);
    }
    store(hn::IfThenElse(has(treatments, treatment::wiped), load(shownRow + x), wanted) | all(opaque), wantedRow + x);
  }
}

}  // namespace
}  // namespace heartloop::gif::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace heartloop::gif {

HWY_EXPORT(nearestIndex);
HWY_EXPORT(surveyStrip);
HWY_EXPORT(aimColors);

Palette::Search Palette::searchForThisProcessor() { return &HWY_DYNAMIC_DISPATCH(nearestIndex); }

void surveyRows(const Moment& moment, SurveyRules rules, int top, int bottom, Survey& survey) {
  survey.wrong = survey.vanishing = {};
  survey.changed = 0;
  for (Demands* demands : {&survey.insides, &survey.edges, &survey.wiped}) demands->clear();
  HWY_DYNAMIC_DISPATCH(surveyStrip)(moment, rules, top, bottom, survey);
}

void aimRow(const Moment& moment, Rect area, int y, Dither& dither) {
  HWY_DYNAMIC_DISPATCH(aimColors)(moment, area, y, dither);
}

}  // namespace heartloop::gif
#endif
