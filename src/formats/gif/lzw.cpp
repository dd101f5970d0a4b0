#include "formats/gif/lzw.h"

#include <hwy/highway.h>

#include <cstring>
#include <memory>

#include "formats/gif/dictionary.h"
#include "formats/gif/dither.h"

namespace heartloop::gif {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// A cost above the code that has it, so that the least offer is the best. The cost is twice a squared error.
using Offer = std::int32_t;
constexpr int codeBits = 12;
constexpr Offer noOffer = std::numeric_limits<Offer>::max();

/// With no branch, since no processor could predict it.
constexpr Offer offerIf(bool available, Offer offer) {
  return (offer & -int(available)) | (noOffer & (int(available) - 1));
}

/// Tolerances and bonuses are in sixteenths of a squared error.
constexpr int toCost(int sixteenths) { return sixteenths >> 3; }

HWY_INLINE int costOf(Pixel a, Pixel b) {
  const auto squared = [](int difference) { return difference * difference; };
  return 2 * (squared(red(a) - red(b)) + squared(green(a) - green(b)) + squared(blue(a) - blue(b)));
}

/// The best among the children that one entry lists, with `bonus` off for each step of their popularity.
/// Each step of the coder waits for this, so what counts is its latency, which wider vectors would not shorten.
HWY_INLINE Offer bestListed(const Entry& entry, Pixel wanted, int bonus) {
  constexpr hn::Full128<std::int32_t> ints;
  constexpr hn::Full128<std::int16_t> halves;
  const auto dot = [&](auto a, auto b) {
    auto odd = hn::Zero(ints);
    const auto even = hn::ReorderWidenMulAccumulate(ints, hn::BitCast(halves, a), hn::BitCast(halves, b), odd, odd);
    return hn::RearrangeToOddPlusEven(even, odd);
  };
  const auto part = [&](auto colors, int mask) { return hn::BitCast(halves, colors & hn::Set(ints, mask)); };
  const auto aim = hn::Set(ints, std::int32_t(wanted));
  const auto offers = [&](int first) {
    const auto colors = hn::Load(ints, reinterpret_cast<const std::int32_t*>(&entry.childColors[first]));
    const auto codes = hn::PromoteTo(ints, hn::Load(hn::Full64<Code>(), &entry.children[first]));
    const auto blueAndRed = part(colors, 0xff00ff) - part(aim, 0xff00ff);
    const auto green = part(hn::ShiftRight<8>(colors), 0xff) - part(hn::ShiftRight<8>(aim), 0xff);
    const auto worth = hn::ShiftRight<3>(dot(hn::ShiftRight<24>(colors), hn::Set(ints, bonus)));
    return hn::ShiftLeft<codeBits + 1>(dot(blueAndRed, blueAndRed) + dot(green, green)) +
           (codes - hn::ShiftLeft<codeBits>(worth));
  };
  return hn::GetLane(hn::MinOfLanes(ints, hn::Min(offers(0), offers(4))));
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
  StringCoder(const Palette& palette, int tolerance, bool startsFrame)
      : palette_(palette), tolerance_(tolerance), dictionary_(palette) {
    if (startsFrame) dictionary_.begin(bits_);
  }

  void addRow(const Pixel* wanted, const Treatment* treatments, Pixel* shown, int count) {
    String string = string_;  // A copy can stay in registers.
    for (int x = 0; x < count;) {
      if (treatments[x] == 0) {
        const int still = stillCount(treatments + x, count - x);
        addStill(string, shown + x, still);
        x += still;
      } else {
        addChanged(string, wanted[x], treatments[x], shown[x]);
        ++x;
      }
    }
    string_ = string;
  }

  Bits finish(bool endsFrame) {
    dictionary_.end(string_.code, endsFrame, bits_);
    return std::move(bits_);
  }

 private:
  struct String {
    Code code = 0;
    int length = 0;
  };

  HWY_INLINE void addStill(String& string, const Pixel* shown, int count) {
    for (int x = 0; x < count;) {
      const std::span<const Code> runs = dictionary_.keepRuns();
      if (count - x > 8 && string.length > 0 && string.length < std::ssize(runs) &&
          runs[string.length - 1] == string.code) {
        const int step = std::min(count - x, int(runs.size()) - string.length);
        x += step;
        string = {runs[string.length + step - 1], string.length + step};
        continue;
      }
      const Entry& entry = dictionary_[string.code];
      if (entry.keepChild != noChild) {
        grow(string, entry.keepChild);
      } else if (const Offer offer = bestChild(entry, shown[x], 0); offer >> codeBits == 0 && shown[x] >= opaque) {
        grow(string, Code(offer));
      } else {
        restart(string, dictionary_.transparent());
      }
      ++x;
    }
  }

  HWY_INLINE void addChanged(String& string, Pixel wanted, Treatment treatment, Pixel& shown) {
    const Entry& entry = dictionary_[string.code];
    // In a flat area this nearly always holds, so the processor can run ahead.
    if ((treatment & treatment::flat) != 0 && entry.children[0] != noChild &&
        (entry.childColors[0] | opaque) == wanted) {
      grow(string, entry.children[0]);
      shown = wanted;
      return;
    }

    // One pixel more adds little to a string that is long already, and a long stretch of error would show.
    const int halvings = 31 - std::countl_zero(unsigned(string.length) / 32 | 1);
    const int tolerance = tolerance_ >> ((treatment & treatment::strictness) + halvings);

    // A string that has been used often has many longer ones growing from it, so it is worth a little more error.
    const int bonus = tolerance * 7 / 32;

    const bool mayKeep = shown >= opaque;
    const int keepCost = offerIf(mayKeep, costOf(wanted, shown));
    const int keepWorth = toCost(bonus * dictionary_[entry.keepChild].popularity());
    const Offer keepOffer = (costOf(wanted, shown) - keepWorth) * (1 << codeBits) + entry.keepChild;
    const Offer best =
        std::min(bestChild(entry, wanted, bonus), offerIf(mayKeep & (entry.keepChild != noChild), keepOffer));
    const int excess = (best >> codeBits) - toCost(tolerance);
    const Code child = best & ((1 << codeBits) - 1);

    // The string grows if that is within the tolerance of the best that a new string could do.
    if (excess <= 0) {
      grow(string, child);
    } else {
      const Code nearest = nearestIndex(wanted);
      const int nearestCost = costOf(wanted, palette_.colors()[nearest]);
      if (excess <= std::min(nearestCost, keepCost)) {
        grow(string, child);
      } else {
        restart(string, keepCost < nearestCost ? dictionary_.transparent() : nearest);
      }
    }
    const Pixel drawn = dictionary_[string.code].color;
    shown = drawn | (shown & -Pixel(drawn == 0));
  }

  [[nodiscard]] HWY_INLINE Offer bestChild(const Entry& entry, Pixel wanted, int bonus) const {
    Offer best = offerIf(entry.childCount > 0, bestListed(entry, wanted, bonus));
    for (Code more = entry.overflow; more != noChild; more = dictionary_[more].overflow) {
      best = std::min(best, bestListed(dictionary_[more], wanted, bonus));
    }
    return best;
  }

  HWY_INLINE void grow(String& string, Code child) {
    string = {child, string.length + 1};
    dictionary_.countUse(child);
  }

  HWY_INLINE void restart(String& string, Code index) {
    if (string.length > 0) dictionary_.write(string.code, index, bits_);
    string = {index, 1};
  }

  HWY_INLINE Code nearestIndex(Pixel color) {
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

  String string_;
  Bits bits_;
  std::array<Remembered, 1 << rememberedBits> remembered_;
  Dictionary dictionary_;
};

}  // namespace

Bits codeBand(const Moment& moment, const Palette& palette, CodingRules rules, Rect band, Rect frame) {
  const auto coder = std::make_unique<StringCoder>(palette, rules.tolerance, band.top == frame.top);
  Dither dither(band.right, rules.dither);
  for (int y = band.top; y < band.bottom; ++y) {
    aimRow(moment, band, y, dither);
    coder->addRow(dither.wanted.row(0) + band.left, moment.treatments.row(y) + band.left,
                  moment.shown.row(y) + band.left, band.width());
  }
  return coder->finish(band.bottom == frame.bottom);
}

}  // namespace heartloop::gif
