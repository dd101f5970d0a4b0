#include "formats/gif/palette.h"

#include <bit>

namespace heartloop::gif {

Palette::Palette(std::vector<Pixel> colors) : colors_(std::move(colors)) {
  if (colors_.empty()) colors_.push_back(opaque);
  table_.lengthAndIndex.fill(std::numeric_limits<std::int32_t>::max());
  for (std::size_t index = 0; index < colors_.size(); ++index) {
    const int r = red(colors_[index]);
    const int g = green(colors_[index]);
    const int b = blue(colors_[index]);
    const int a = alpha(colors_[index]);
    // The search multiplies the wanted colour by 4, which makes the −2 × 256 that 16 bits could not hold.
    table_.blueAndRed[2 * index] = std::int16_t(-128 * b);
    table_.blueAndRed[2 * index + 1] = std::int16_t(-128 * r);
    table_.greenAndAlpha[2 * index] = std::int16_t(-128 * g);
    table_.greenAndAlpha[2 * index + 1] = std::int16_t(-128 * a);
    table_.lengthAndIndex[index] = (r * r + g * g + b * b + a * a) * 256 + int(index);
  }
}

int Palette::indexBits() const { return std::max(2, int(std::bit_width(colors_.size()))); }

}  // namespace heartloop::gif
