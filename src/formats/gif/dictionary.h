/// The strings that an LZW decoder knows, as a tree whose branches can be searched by colour.
#pragma once

#include <utility>

#include "formats/gif/bits.h"
#include "formats/gif/palette.h"

namespace heartloop::gif {

using Code = std::uint16_t;

/// Code 0 is a string of one pixel, so it is nobody's child.
inline constexpr Code noChild = 0;

/// A string, as the last pixel that it adds to its parent.
struct Entry {
  Pixel color = 0;            ///< 0 for the transparent index, which keeps what the viewer shows.
  Code keepChild = noChild;   ///< This string, and then the transparent index.
  Code firstChild = noChild;  ///< This string, and then a colour.
  Code sibling = noChild;
  std::uint16_t uses = 1;
};

class Dictionary {
 public:
  explicit Dictionary(const Palette& palette)
      : transparent_(Code(palette.transparentIndex())),
        indexBits_(palette.indexBits()),
        clearCode_(Code(1 << indexBits_)) {
    for (Code index = 0; index < transparent_; ++index) entries_[index].color = palette.colors()[index];
    forget();
  }

  [[nodiscard]] Entry& operator[](Code code) { return entries_[code]; }
  [[nodiscard]] Code transparent() const { return transparent_; }

  /// The strings of 1, 2, 3… transparent pixels.
  [[nodiscard]] std::span<const Code> keepRuns() const { return keepRuns_; }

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
    Entry& parent = entries_[string];
    entries_[code] = {.color = entries_[nextIndex].color};
    if (nextIndex == transparent_) {
      parent.keepChild = code;
      if (string == keepRuns_.back()) keepRuns_.push_back(code);
    } else {
      entries_[code].sibling = std::exchange(parent.firstChild, code);
    }
  }

  /// Writes the last string, and then the code that ends the frame or the one that lets another dictionary follow.
  void end(Code string, bool endsFrame, Bits& bits) {
    put(string, bits);
    bits.put(clearCode_ + int(endsFrame), width_);
  }

 private:
  static constexpr Code capacity = 4096;

  void put(Code string, Bits& bits) {
    bits.put(string, width_);
    if (count_ == 1 << width_ && count_ < capacity) ++width_;
  }

  void forget() {
    for (Code index = 0; index <= transparent_; ++index) entries_[index] = {.color = entries_[index].color};
    count_ = clearCode_ + 2;
    width_ = indexBits_ + 1;
    keepRuns_.assign(1, transparent_);
  }

  Code transparent_;
  int indexBits_;
  Code clearCode_;
  Code count_ = 0;
  int width_ = 0;
  std::vector<Code> keepRuns_;
  std::array<Entry, capacity> entries_;
};

}  // namespace heartloop::gif
