/// A frame's colours, and the search for the nearest of them.
#pragma once

#include <array>

#include "formats/gif/plane.h"

namespace heartloop::gif {

class Palette {
 public:
  /// One more index, the one after the last colour, is transparent.
  static constexpr int maxColors = 255;

  /// Laid out so that two multiplications give a whole vector of |c|² − 2 c·wanted, each above its index.
  struct SearchTable {
    alignas(64) std::array<std::int16_t, 512> blueAndRed{};
    alignas(64) std::array<std::int16_t, 512> greenAndAlpha{};
    alignas(64) std::array<std::int32_t, 256> lengthAndIndex{};
  };

  /// No colours is taken as black.
  explicit Palette(std::vector<Pixel> colors);

  [[nodiscard]] const std::vector<Pixel>& colors() const { return colors_; }
  [[nodiscard]] int transparentIndex() const { return int(colors_.size()); }

  /// How many bits an index takes. LZW has no codes for fewer than two.
  [[nodiscard]] int indexBits() const;

  [[nodiscard]] int nearest(Pixel color) const { return search_(table_, int(colors_.size()), color); }

 private:
  using Search = int (*)(const SearchTable& table, int count, Pixel color);
  static Search searchForThisProcessor();

  std::vector<Pixel> colors_;
  SearchTable table_;
  Search search_ = searchForThisProcessor();
};

}  // namespace heartloop::gif
