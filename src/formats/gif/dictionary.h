/// The strings that an LZW decoder knows, as a tree whose branches can be searched by colour.
#pragma once

#include <bit>

#include "formats/gif/bits.h"
#include "formats/gif/palette.h"

namespace heartloop::gif {

using Code = std::uint16_t;

/// Code 0 is a string of one pixel, so it is nobody's child.
inline constexpr Code noChild = 0;

/// A string, with its children laid out for one vector comparison. It fills one cache line.
struct alignas(64) Entry {
  static constexpr int lanes = 8;

  static constexpr int keepLane = 0;  ///< For the child that adds the transparent index. It lists no colour.

  /// Each child's last colour, with its popularity in place of an alpha: the logarithm of how many children it has.
  std::array<Pixel, lanes> childColors;
  std::array<Code, lanes> children;

  Pixel color;    ///< Of the string's last pixel. 0 for the transparent index, which keeps what the viewer shows.
  Code overflow;  ///< A spare entry that holds further children.
  std::uint16_t lastLane;
  std::uint16_t childCount;
  std::uint16_t home;  ///< Where its parent lists it, as entry × lanes + lane.
};

class Dictionary {
 public:
  /// Strings of nothing but the transparent index, or of `filler`, can be looked up by their length.
  Dictionary(const Palette& palette, Code filler)
      : palette_(palette),
        transparent_(Code(palette.transparentIndex())),
        filler_(filler),
        clearCode_(Code(1 << palette.indexBits())) {
    forget();
  }

  [[nodiscard]] const Entry& operator[](Code code) const { return entries_[code]; }
  [[nodiscard]] Code transparent() const { return transparent_; }

  /// The strings of 1, 2, 3… of that index, as far as they are kept.
  [[nodiscard]] std::span<const Code> runsOf(Code index) const {
    if (index == transparent_) return keepRuns_;
    return index == filler_ ? fillerRuns_ : std::span<const Code>();
  }

  void begin(Bits& bits) const { bits.put(clearCode_, width_); }

  /// Writes `string`, and learns it with `nextIndex` added, as the decoder will.
  void write(Code string, Code nextIndex, Bits& bits) {
    put(string, bits);
    if (count_ == capacity) {
      begin(bits);
      forget();
      return;
    }
    const Code code = count_++;
    countChild(string);
    reset(code, entries_[nextIndex].color);
    if (nextIndex == filler_ && string == fillerRuns_.back()) fillerRuns_.push_back(code);
    if (nextIndex != transparent_) return adopt(string, code);
    list(code, string, Entry::keepLane);
    if (string == keepRuns_.back()) keepRuns_.push_back(code);
  }

  /// Writes the last string, and then the code that ends the frame or the one that lets another dictionary follow.
  void end(Code string, bool endsFrame, Bits& bits) {
    put(string, bits);
    bits.put(clearCode_ + int(endsFrame), width_);
  }

 private:
  static constexpr Code capacity = 4096;
  static constexpr Code nowhere = capacity;  ///< The home of the strings of one pixel, which have no parent.

  void put(Code string, Bits& bits) {
    bits.put(string, width_);
    if (count_ == 1 << width_ && count_ < capacity) ++width_;
  }

  void reset(Code code, Pixel color) {
    entries_[code] = {{}, {}, color, noChild, Entry::keepLane, 0, nowhere * Entry::lanes};
  }

  void countChild(Code parent) {
    Entry& entry = entries_[parent];
    const Pixel popularity = std::bit_width(++entry.childCount);
    entries_[entry.home / Entry::lanes].childColors[entry.home % Entry::lanes] = (entry.color & ~opaque) | popularity
                                                                                                               << 24;
  }

  void adopt(Code parent, Code child) {
    while (entries_[parent].lastLane == Entry::lanes - 1) {
      if (entries_[parent].overflow == noChild) reset(entries_[parent].overflow = ++lastSpare_, 0);
      parent = entries_[parent].overflow;
    }
    list(child, parent, ++entries_[parent].lastLane);
  }

  void list(Code child, Code parent, int lane) {
    entries_[parent].childColors[lane] = entries_[child].color & ~opaque;
    entries_[parent].children[lane] = child;
    entries_[child].home = parent * Entry::lanes + lane;
  }

  void forget() {
    for (Code index = 0; index < transparent_; ++index) reset(index, palette_.colors()[index]);
    reset(transparent_, 0);
    reset(nowhere, 0);
    count_ = clearCode_ + 2;
    lastSpare_ = nowhere;
    width_ = palette_.indexBits() + 1;
    keepRuns_.assign(1, transparent_);
    fillerRuns_.assign(1, filler_);
  }

  const Palette& palette_;
  Code transparent_;
  Code filler_;
  Code clearCode_;
  Code count_ = 0;
  Code lastSpare_ = 0;
  int width_ = 0;
  std::vector<Code> keepRuns_;
  std::vector<Code> fillerRuns_;
  std::array<Entry, capacity + 1 + capacity / (Entry::lanes - 1)> entries_;
};

}  // namespace heartloop::gif
