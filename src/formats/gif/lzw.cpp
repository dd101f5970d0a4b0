#include "formats/gif/lzw.h"

#include <bit>
#include <cstring>
#include <memory>

#include "formats/gif/dictionary.h"
#include "formats/gif/dither.h"

namespace heartloop::gif {
namespace {

/// The squared distance between two colours, in the sixteenths that tolerances are counted in.
int cost(Pixel a, Pixel b) {
  const int r = red(a) - red(b);
  const int g = green(a) - green(b);
  const int bl = blue(a) - blue(b);
  return 16 * (r * r + g * g + bl * bl);
}

constexpr int unaffordable = 1 << 30;

/// How many pixels from the start of `treatments` are still, up to `most`.
int stillCount(const Treatment* treatments, int most) {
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
      : palette_(palette), dictionary_(palette), tolerance_(tolerance) {
    if (startsFrame) dictionary_.begin(bits_);
  }

  void addRow(const Pixel* wanted, const Treatment* treatments, Pixel* shown, int count) {
    for (int x = 0; x < count;) {
      if (treatments[x] == 0) {
        const int still = stillCount(treatments + x, count - x);
        addStill(shown + x, still);
        x += still;
      } else {
        addChanged(wanted[x], treatments[x], shown[x]);
        ++x;
      }
    }
  }

  Bits finish(bool endsFrame) {
    dictionary_.end(string_, endsFrame, bits_);
    return std::move(bits_);
  }

 private:
  void addStill(const Pixel* shown, int count) {
    for (int x = 0; x < count;) {
      const std::span<const Code> runs = dictionary_.keepRuns();
      if (length_ > 0 && length_ < std::ssize(runs) && runs[length_ - 1] == string_) {
        const int step = std::min(count - x, int(runs.size()) - length_);
        x += step;
        length_ += step;
        string_ = runs[length_ - 1];
        continue;
      }
      Code child = dictionary_[string_].keepChild;
      if (child == noChild) {
        child = dictionary_[string_].firstChild;
        while (child != noChild && dictionary_[child].color != shown[x]) child = dictionary_[child].sibling;
      }
      child != noChild ? grow(child) : restart(dictionary_.transparent());
      ++x;
    }
  }

  void addChanged(Pixel wanted, Treatment treatment, Pixel& shown) {
    // One pixel more adds little to a string that is long already, and a long stretch of error would show.
    const int tolerance =
        tolerance_ >> ((treatment & treatment::strictness) + std::bit_width(unsigned(length_) >> longShift));

    // A string that has been used often has many longer ones growing from it, so it is worth a little more error.
    const int bonus = tolerance * bonusShare >> 8;
    const auto worth = [&](Code code) { return bonus * (std::bit_width(dictionary_[code].uses) - 1); };

    const int keepCost = shown >= opaque ? cost(wanted, shown) : unaffordable;
    Code best = dictionary_[string_].keepChild;
    int bestCost = best == noChild ? unaffordable : keepCost - worth(best);
    for (Code child = dictionary_[string_].firstChild; child != noChild; child = dictionary_[child].sibling) {
      const int childCost = cost(wanted, dictionary_[child].color) - worth(child);
      best = childCost < bestCost ? child : best;
      bestCost = std::min(bestCost, childCost);
    }

    if (bestCost <= tolerance) {
      grow(best);
    } else {
      const Code nearest = nearestIndex(wanted);
      const int nearestCost = cost(wanted, dictionary_[nearest].color);
      if (bestCost <= std::min(nearestCost, keepCost) + tolerance) {
        grow(best);
      } else {
        restart(keepCost < nearestCost + tie ? dictionary_.transparent() : nearest);
      }
    }
    const Pixel drawn = dictionary_[string_].color;
    shown = drawn != 0 ? drawn : shown;
  }

  void grow(Code child) {
    string_ = child;
    ++length_;
    ++dictionary_[child].uses;  // Each use ends in a code, so this stays under the dictionary's capacity.
  }

  void restart(Code index) {
    if (length_ > 0) dictionary_.write(string_, index, bits_);
    string_ = index;
    length_ = 1;
  }

  Code nearestIndex(Pixel color) {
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
  Dictionary dictionary_;
  int tolerance_;
  int longShift = 4, bonusShare = 77, tie = 0;
  Code string_ = 0;
  int length_ = 0;
  Bits bits_;
  std::array<Remembered, 1 << rememberedBits> remembered_;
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
