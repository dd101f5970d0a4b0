/// The grids that the GIF encoder works on.
#pragma once

#include <heartloop/core/color.h>
#include <heartloop/core/geometry.h>

#include <vector>

namespace heartloop::gif {

/// The most pixels in a vector, on any processor.
inline constexpr int widestVector = 16;

/// Zeros surround each row, so a kernel may read a vector to either side of any cell without checking.
template <class Cell>
class Plane {
 public:
  explicit Plane(Size size)
      : size_(size),
        stride_((piecesToCover(size.width, widestVector) + 1) * widestVector),
        cells_(stride_ * size.height + 2 * widestVector) {}

  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] Cell* row(int y) { return &cells_[widestVector + stride_ * y]; }
  [[nodiscard]] const Cell* row(int y) const { return &cells_[widestVector + stride_ * y]; }

 private:
  Size size_;
  std::size_t stride_;
  std::vector<Cell> cells_;
};

/// In a GIF, a pixel is either opaque or not there.
inline constexpr Pixel opaque = 0xff000000;

[[nodiscard]] constexpr int alpha(Pixel color) { return int(color >> 24); }
[[nodiscard]] constexpr int red(Pixel color) { return int(color >> 16 & 255); }
[[nodiscard]] constexpr int green(Pixel color) { return int(color >> 8 & 255); }
[[nodiscard]] constexpr int blue(Pixel color) { return int(color & 255); }

[[nodiscard]] constexpr int squaredDistance(Pixel a, Pixel b) {
  const auto squared = [](int difference) { return difference * difference; };
  return squared(red(a) - red(b)) + squared(green(a) - green(b)) + squared(blue(a) - blue(b));
}

/// How one frame treats one pixel. Zero is a still pixel, which must go on looking exactly as it does.
using Treatment = std::uint8_t;

namespace treatment {
inline constexpr Treatment strictness = 15;  ///< A mask for n: an error here counts 2ⁿ times.
inline constexpr Treatment changed = 16;     ///< The scene differs from the last frame's.
inline constexpr Treatment smooth = 32;      ///< Bands would show here.
inline constexpr Treatment wiped = 64;       ///< Still, but cleared with the last frame: it needs its old colour back.
inline constexpr Treatment flat = 128;       ///< Part of a stretch of one colour.
}  // namespace treatment

}  // namespace heartloop::gif
