/// Between a Pixel and what files hold: 0xAARRGGBB with the alpha not multiplied in.
#pragma once

#include <heartloop/core/framebuffer.h>

#include <algorithm>

namespace heartloop {

[[nodiscard]] constexpr Pixel premultiplied(std::uint32_t straight) {
  const std::uint32_t alpha = straight >> 24;
  const auto part = [&](int shift) { return ((straight >> shift & 255) * alpha + 127) / 255 << shift; };
  return alpha << 24 | part(16) | part(8) | part(0);
}

/// From bytes that run R, G, B, A in memory to a Pixel's B, G, R, A, and back.
[[nodiscard]] constexpr std::uint32_t swapRedAndBlue(std::uint32_t word) {
  return (word & 0xff00ff00) | (word >> 16 & 255) | (word & 255) << 16;
}

/// premultiplied() gives the pixel back exactly.
[[nodiscard]] constexpr std::uint32_t straightened(Pixel pixel) {
  const std::uint32_t alpha = pixel >> 24;
  if (alpha == 255) return pixel;
  if (alpha == 0) return 0;
  const auto part = [&](int shift) {
    return std::min(((pixel >> shift & 255) * 255 + alpha / 2) / alpha, 255U) << shift;
  };
  return alpha << 24 | part(16) | part(8) | part(0);
}

[[nodiscard]] inline bool isOpaque(std::span<const Pixel> pixels) {
  constexpr std::size_t block = 32;  // Compilers vectorise a loop of a fixed length.
  Pixel common = ~0U;
  for (; pixels.size() >= block; pixels = pixels.subspan(block)) {
    for (const Pixel pixel : pixels.first<block>()) common &= pixel;
  }
  for (const Pixel pixel : pixels) common &= pixel;
  return common >> 24 == 255;
}

[[nodiscard]] inline bool isOpaque(const Framebuffer& picture, Rect area) {
  for (int y = area.top; y < area.bottom; ++y) {
    if (!isOpaque(picture.row(y).subspan(area.left, area.width()))) return false;
  }
  return true;
}

/// Copies `row` to `out`, with `convert` applied to each pixel that is not opaque.
template <class Convert>
void convertTranslucent(std::span<const Pixel> row, Pixel* out, Convert convert) {
  if (isOpaque(row)) {
    std::ranges::copy(row, out);
  } else {
    std::ranges::transform(row, out, [&](Pixel pixel) { return pixel >> 24 == 255 ? pixel : convert(pixel); });
  }
}

}  // namespace heartloop
