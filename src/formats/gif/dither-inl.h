/// Error diffusion that only runs downwards. A whole row's colours are then known before any of it is coded, and the
/// patterns that it makes repeat along the row, where LZW can use them.
/// kernels.cpp includes this once for each instruction set.

HWY_BEFORE_NAMESPACE();
namespace heartloop::gif::HWY_NAMESPACE {
namespace {

/// Only changed pixels give or take any error, so still ones never shimmer.
struct Dither {
  static constexpr int one = 16;  ///< Errors are counted in sixteenths of a level.

  Dither(int width, CodingRules rules)
      : on(rules.dither),
        unseen(std::max(4 * one, int(std::sqrt(rules.tolerance * one)))),
        wanted({width, 1}),
        aims({width, 3}),
        errors({width, 3}) {}

  bool on;
  int unseen;  ///< The sum of three errors that is too small to show as a band, or is no more than the quality allows.
  Plane<Pixel> wanted;         ///< The colours for the row at hand.
  Plane<std::int32_t> aims;    ///< The same before rounding, with a row each for blue, green and red.
  Plane<std::int32_t> errors;  ///< What the row above fell short by.
};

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
/// costs bytes, so mostly only a part is. In a smooth area, nearly all beyond `unseen` is, so no band can
/// form.
HWY_INLINE Ints carriedDown(Ints above, Mask smooth, Ints unseen) {
  const auto third = [](double share) HWY_ATTR { return all(std::uint32_t(share / 3 * 256)); };

  const Ints excess = above - hn::Clamp(above, hn::Neg(unseen), unseen);
  const Ints gentle = dotOfHalves(above, third(0.35)) + dotOfHalves(excess, third(0.6));
  return hn::ShiftRight<8>(hn::IfThenElse(smooth, gentle, dotOfHalves(above, third(0.2))) + all(128));
}

/// Fills in `dither.wanted` for row `y` of `area`, after the rows above it have been drawn on `moment.shown`.
void aimRow(const Moment& moment, Rect area, int y, Dither& dither) {
  if (dither.on && y > area.top) measureErrors(moment, area, y - 1, dither);
  const Treatment* treatmentRow = moment.treatments.row(y);
  const Pixel* row = moment.current.row(y);
  const Pixel* shownRow = moment.shown.row(y);
  const int below = std::min(y + 1, area.bottom - 1);
  const std::array soonNeeded{moment.current.row(below), std::as_const(moment.shown).row(below)};
  Pixel* wantedRow = dither.wanted.row(0);
  const Ints unseen = all(dither.unseen);
  const std::array aims{dither.aims.row(0), dither.aims.row(1), dither.aims.row(2)};
  const std::array errors{dither.errors.row(0), dither.errors.row(1), dither.errors.row(2)};
  for (int x = area.left; x < area.right; x += lanes) {
    const Ints treatments = loadTreatments(treatmentRow + x);
    if (!any(treatments != all(0))) continue;
    for (const Pixel* rowBelow : soonNeeded) __builtin_prefetch(rowBelow + x);
    const Mask smooth = has(treatments, treatment::smooth);
    const Ints colors = load(row + x);
    Ints wanted = all(0);
#pragma GCC unroll 3
    for (int part = 0; part < 3; ++part) {
      const Ints above = load(errors[part] + x - 1) + load(errors[part] + x) + load(errors[part] + x + 1);
      const Ints carried = carriedDown(above, smooth, unseen);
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
