/// The loop behind surveyRows().
/// kernels.cpp includes this once for each instruction set.

HWY_BEFORE_NAMESPACE();
namespace heartloop::gif::HWY_NAMESPACE {
namespace {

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

  HWY_INLINE void add(Mask chosen, Ints demands) {
    if (!any(chosen)) return;
    const heartloop::HWY_NAMESPACE::Packing packing(ints, chosen);
    packing.store(demands, reinterpret_cast<std::int32_t*>(&packed_[count_]));
    count_ += packing.count();
  }

  void moveTo(Demands& demands) {
    demands.insert(demands.end(), packed_.data(), packed_.data() + count_);
    count_ = 0;
  }

 private:
  Demands packed_;
  std::size_t count_ = 0;
};

HWY_INLINE Ints demandsFor(Ints colors, Ints strictness, Ints keptError) {
  constexpr hn::RebindToFloat<decltype(ints)> floats;
  const Ints steps =
      hn::ShiftRight<Demand::floatShift>(hn::BitCast(ints, hn::ConvertTo(floats, keptError))) - all(Demand::floatOne);
  return (colors & all(~opaque)) | hn::ShiftLeft<Demand::strictnessShift>(strictness) |
         hn::ShiftLeft<Demand::keptErrorShift>(hn::Clamp(steps, all(0), all(Demand::mostSteps)));
}

/// The treatment of pixels that have changed, from how they differ from their neighbours in the row.
HWY_INLINE Ints treatmentOfChange(const Pixel* pixels, Mask lasting, SurveyRules rules) {
  constexpr int gentleChange = 40;
  constexpr int flatStrictness = 2;
  const Ints colors = load(pixels);
  const auto flatTowards = [&](int side) HWY_ATTR {
    return hn::And(colors == load(pixels + 7 * side), colors == load(pixels + 16 * side));
  };
  const auto gentleTowards = [&](int side) HWY_ATTR {
    return squaredDistances(colors, load(pixels + 8 * side)) < all(gentleChange);
  };

  // The eye finds any patch in a flat area, and the exact colour costs little there.
  const Ints strictness = where(lasting, rules.lastingStrictness) +
                          where(hn::Or(flatTowards(-1), flatTowards(1)), treatment::flat + flatStrictness);
  return all(treatment::changed) | strictness | where(hn::And(gentleTowards(-1), gentleTowards(1)), treatment::smooth);
}

void surveyStrip(const Moment& moment, Neighbours neighbours, SurveyRules rules, int top, int bottom, Survey& survey) {
  constexpr int edgeContrast = 200;
  constexpr int mostFlatError = 11;  // A fade is cheap to follow closely, at any quality.
  const int width = moment.current.size().width;
  Collector insides(width);
  Collector edges(width);
  Collector wipedColors(width);
  for (int y = top; y < bottom; ++y) {
    const Pixel* previousRow = neighbours.previous.row(y);
    const Pixel* row = moment.current.row(y);
    const Pixel* nextRow = neighbours.next.row(y);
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
        const Ints strictness = treatments & all(treatment::strictness);
        const Ints keptError = hn::IfThenElse(missing, all(3 * 255 * 255), squaredDistances(colors, shown));
        const Ints negligible = hn::IfThenElse(has(treatments, treatment::flat),
                                               all(std::min(rules.negligible, mostFlatError)), all(rules.negligible));
        const Mask wrong = hn::Or(missing, hn::And(changed, (keptError << strictness) > negligible));
        const Mask edge = squaredDistances(colors, load(row + x - 1)) > all(edgeContrast);
        wrongColumns.add(wrong, x);
        const auto flats = std::int64_t(hn::CountTrue(ints, has(treatments, treatment::flat)));
        survey.work += std::int64_t(hn::CountTrue(ints, hn::Or(changed, missing))) - flats * 3 / 4;
        const Ints demands = demandsFor(colors, strictness, keptError);
        insides.add(hn::AndNot(edge, hn::And(wrong, changed)), demands);
        edges.add(hn::And(edge, hn::And(wrong, changed)), demands);
        wipedColors.add(hn::AndNot(changed, missing), shown);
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

}  // namespace
}  // namespace heartloop::gif::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
