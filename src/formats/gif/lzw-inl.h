/// The loop behind codeBand().
/// kernels.cpp includes this once for each instruction set.

HWY_BEFORE_NAMESPACE();
namespace heartloop::gif::HWY_NAMESPACE {
namespace {

/// A squared error above the code that has it, so that the least offer is the best.
using Offer = std::int32_t;
constexpr int codeBits = 12;

/// More than any two colours differ by, with room to add such a difference.
constexpr int unaffordable = 300'000;

/// The best of one entry's children for a pixel that now shows `shown`. Each step of a child's popularity takes `bonus`
/// sixteenths off its error.
HWY_INLINE Offer bestListed(const Entry& entry, Pixel wanted, Pixel shown, int bonus) {
  constexpr hn::CappedTag<std::int32_t, Entry::lanes> listed;
  constexpr int count = hn::MaxLanes(listed);
  const auto each = [&](std::uint32_t value) HWY_ATTR { return hn::Set(listed, std::int32_t(value)); };
  const auto offers = [&](int first) HWY_ATTR {
    const auto keeps = hn::VecFromMask(listed, hn::Iota(listed, first) == each(Entry::keepLane));
    const auto listings = hn::Load(listed, reinterpret_cast<const std::int32_t*>(&entry.childColors[first]));
    const auto codes = hn::PromoteTo(listed, hn::Load(hn::Rebind<Code, decltype(listed)>(), &entry.children[first]));
    const auto absent = (codes & hn::Not(keeps & each(shown >= opaque ? 0 : ~0U))) == each(noChild);
    const auto worth = hn::ShiftRight<4>(dotOfHalves(hn::ShiftRight<24>(listings), each(bonus)));
    return hn::ShiftLeft<codeBits>(squaredDistances(listings | (keeps & each(shown)), each(wanted))) +
           hn::IfThenElse(absent, each(unaffordable << codeBits), codes - hn::ShiftLeft<codeBits>(worth));
  };
  auto best = offers(0);
  for (int first = count; first < Entry::lanes; first += count) best = hn::Min(best, offers(first));
  return hn::GetLane(hn::MinOfLanes(listed, best));
}

/// How many pixels from the start of `treatments` are still, up to `most`.
HWY_INLINE int stillCount(const Treatment* treatments, int most) {
  int count = 0;
  for (std::uint64_t eight = 0; count < most; count += 8) {
    std::memcpy(&eight, treatments + count, sizeof eight);
    if (eight != 0) return std::min(count + std::countr_zero(eight) / 8, most);
  }
  return most;
}

class StringCoder {
 public:
  StringCoder(const Palette& palette, CodingRules rules, bool startsFrame)
      : palette_(palette), tolerance_(rules.tolerance), filler_(rules.filler), dictionary_(palette, indexOf(filler_)) {
    if (startsFrame) dictionary_.begin(bits_);
  }

  HWY_NOINLINE void addRow(const Pixel* wanted, const Treatment* treatments, Pixel* shown, int count) {
    String string = string_;  // A copy can stay in registers.
    for (int x = 0; x < count;) {
      for (; x < count && treatments[x] != 0; ++x) addChanged(string, wanted[x], treatments[x], shown[x]);
      const int still = stillCount(treatments + x, count - x);
      if (still > 0) addStill(string, shown + x, still);
      x += still;
    }
    string_ = string;
  }

  Bits finish(bool endsFrame) {
    dictionary_.end(Code(string_.code), endsFrame, bits_);
    return std::move(bits_);
  }

 private:
  struct String {
    unsigned code = 0;
    int length = 0;
  };

  /// The transparent index if no colour is exactly that.
  HWY_INLINE Code indexOf(Pixel color) {
    if (color < opaque) return Code(palette_.transparentIndex());
    const Code nearest = nearestTo(color);
    return palette_.colors()[nearest] == color ? nearest : Code(palette_.transparentIndex());
  }

  /// Still pixels can be left alone or painted again. Painting is better where it joins two runs of one colour.
  HWY_INLINE void addStill(String& string, const Pixel* shown, int count) {
    constexpr int shortRun = 24;
    const bool joins = shown[0] == filler_ || (count < shortRun && shown[0] == dictionary_[string.code].color);
    const Code index =
        joins && std::equal(shown + 1, shown + count, shown) ? indexOf(shown[0]) : dictionary_.transparent();
    for (int x = 0; x < count;) {
      const std::span<const Code> runs = dictionary_.runsOf(index);
      if (count - x > 8 && string.length > 0 && string.length < std::ssize(runs) &&
          runs[string.length - 1] == string.code) {
        const int step = std::min(count - x, int(runs.size()) - string.length);
        x += step;
        string = {runs[string.length + step - 1], string.length + step};
        continue;
      }
      const Entry& entry = dictionary_[string.code];
      const Code keep = entry.children[Entry::keepLane];
      const bool paints = (keep == noChild || index != dictionary_.transparent()) && shown[x] >= opaque;
      if (const Offer painted = paints ? bestChild(entry, shown[x], 0, 0) : unaffordable << codeBits;
          painted >> codeBits == 0) {
        grow(string, painted);
      } else if (keep != noChild) {
        grow(string, keep);
      } else {
        restart(string, index);
      }
      ++x;
    }
  }

  HWY_INLINE void addChanged(String& string, Pixel wanted, Treatment treatment, Pixel& shown) {
    const Entry& entry = dictionary_[string.code];
    // In a flat area this nearly always holds, so the processor can run ahead.
    constexpr int firstColor = Entry::keepLane + 1;
    if ((treatment & treatment::flat) != 0 && entry.children[firstColor] != noChild &&
        (entry.childColors[firstColor] | opaque) == wanted) {
      grow(string, entry.children[firstColor]);
      shown = wanted;
      return;
    }

    // One pixel more adds little to a string that is long already, and a long stretch of error would show.
    const int halvings = 31 - std::countl_zero(unsigned(string.length) / 32 | 1);
    const int tolerance = tolerance_ >> ((treatment & treatment::strictness) + halvings);

    // A string from which many longer ones grow is worth a little more error.
    const Offer best = bestChild(entry, wanted, shown, tolerance * 3 / 8);
    const int excess = (best >> codeBits) - (tolerance >> 4);

    // The string grows if that is within the tolerance of the best that a new string could do.
    if (excess <= 0) {
      grow(string, best);
    } else {
      const Code nearest = nearestTo(wanted);
      const int nearestError = squaredDistance(wanted, palette_.colors()[nearest]);
      const int keepError = squaredDistance(wanted, shown) + (shown >= opaque ? 0 : unaffordable);
      // Where the palette has nothing close, a little more error is hardly seen.
      const int leastError = std::min(nearestError, keepError);
      if (excess <= leastError + std::min(leastError / 2, tolerance_ >> 3)) {
        grow(string, best);
      } else {
        restart(string, keepError < nearestError ? dictionary_.transparent() : nearest);
      }
    }
    const Pixel drawn = dictionary_[string.code].color;
    shown = drawn | (shown & -Pixel(drawn == 0));
  }

  [[nodiscard]] HWY_INLINE Offer bestChild(const Entry& entry, Pixel wanted, Pixel shown, int bonus) const {
    Offer best = bestListed(entry, wanted, shown, bonus);
    for (Code more = entry.overflow; more != noChild; more = dictionary_[more].overflow) {
      best = std::min(best, bestListed(dictionary_[more], wanted, shown, bonus));
    }
    return best;
  }

  static HWY_INLINE void grow(String& string, Offer child) {
    string = {child & ((1U << codeBits) - 1), string.length + 1};
  }

  HWY_INLINE void restart(String& string, Code index) {
    if (string.length > 0) dictionary_.write(Code(string.code), index, bits_);
    string = {index, 1};
  }

  HWY_INLINE Code nearestTo(Pixel color) {
    Remembered& slot = remembered_[color * 0x9e3779b1 >> (32 - rememberedBits)];
    if (slot.color != color) slot = {color, Code(palette_.nearest(color))};
    return slot.index;
  }

  struct Remembered {
    Pixel color = 0;
    Code index = 0;
  };
  static constexpr int rememberedBits = 12;

  const Palette& palette_;
  int tolerance_;
  Pixel filler_;
  String string_;
  Bits bits_;
  std::array<Remembered, 1 << rememberedBits> remembered_;
  Dictionary dictionary_;
};

Bits codeRows(const Moment& moment, const Palette& palette, CodingRules rules, Rect band, Rect frame) {
  const auto coder = std::make_unique<StringCoder>(palette, rules, band.top == frame.top);
  Dither dither(band.right, rules);
  for (int y = band.top; y < band.bottom; ++y) {
    aimRow(moment, band, y, dither);
    coder->addRow(dither.wanted.row(0) + band.left, moment.treatments.row(y) + band.left,
                  moment.shown.row(y) + band.left, band.width());
  }
  return coder->finish(band.bottom == frame.bottom);
}

}  // namespace
}  // namespace heartloop::gif::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
