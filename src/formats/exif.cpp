#include "formats/decoders.h"

namespace heartloop {
namespace {

/// From 1, as stored, to 8. A block that makes no sense gives 1.
std::uint32_t exifOrientation(std::string_view exif) {
  const bool bigEndian = exif.starts_with("MM");
  const auto number = [&](std::size_t at, int bytes) {
    std::uint32_t value = 0;
    for (int i = 0; i < bytes && at + bytes <= exif.size(); ++i) {
      value = value << 8 | std::uint8_t(exif[at + (bigEndian ? i : bytes - 1 - i)]);
    }
    return value;
  };
  constexpr std::uint32_t orientationTag = 0x112;
  const std::size_t directory = number(4, 4);
  for (std::size_t i = 0; i < number(directory, 2); ++i) {
    const std::size_t entry = directory + 2 + 12 * i;
    const std::uint32_t value = number(entry + 8, 2);
    if (number(entry, 2) == orientationTag && value >= 1 && value <= 8) return value;
  }
  return 1;
}

}  // namespace

Framebuffer turnedUpright(Framebuffer stored, std::string_view exif) {
  const std::uint32_t orientation = exifOrientation(exif);
  if (orientation == 1) return stored;
  const bool transposed = orientation >= 5;
  const bool fromRight = orientation == 2 || orientation == 3 || orientation >= 7;
  const bool fromBottom = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;

  Framebuffer upright(transposed ? Size{stored.height(), stored.width()} : stored.size());
  constexpr int strip = 64;  // A quarter turn reads down columns, which stay in the cache only a few at a time.
  for (int left = 0; left < upright.width(); left += strip) {
    for (int y = 0; y < upright.height(); ++y) {
      for (int x = left; x < std::min(left + strip, upright.width()); ++x) {
        const int across = transposed ? y : x;
        const int down = transposed ? x : y;
        upright.row(y)[x] = stored.row(fromBottom ? stored.height() - 1 - down
                                                  : down)[fromRight ? stored.width() - 1 - across : across];
      }
    }
  }
  return upright;
}

}  // namespace heartloop
