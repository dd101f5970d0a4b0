#include "play/resample.h"

#include <array>
#include <vector>

namespace heartloop {
namespace {

/// Calls `add(old, share)` for each of `from` cells that lies under cell `cell` of `to`. The shares sum to 1.
template <class Add>
void forEachCovered(int cell, int to, int from, Add add) {
  const int start = cell * from;
  const int end = start + from;
  for (int old = start / to; old * to < end; ++old) {
    add(old, float(std::min(end, (old + 1) * to) - std::max(start, old * to)) / float(from));
  }
}

}  // namespace

Framebuffer shrunk(const Framebuffer& picture, Size size) {
  struct Tap {
    int from;
    int to;
    float share;
  };
  std::vector<Tap> taps;
  for (int x = 0; x < size.width; ++x) {
    forEachCovered(x, size.width, picture.width(), [&](int old, float share) { taps.push_back({old, x, share}); });
  }

  // A framebuffer's bytes are its channels. Blocks of a fixed length let the compiler vectorise the loops.
  using Channels = std::array<float, 4>;
  Framebuffer result(size);
  std::vector<Channels> columns(picture.width());
  std::vector<Channels> sums(size.width);
  for (int y = 0; y < size.height; ++y) {
    std::ranges::fill(columns, Channels{});
    forEachCovered(y, size.height, picture.height(), [&](int old, float share) {
      Channels* column = columns.data();
      for (const Pixel pixel : picture.row(old)) {
        for (int part = 0; part < 4; ++part) (*column)[part] += share * float(int(pixel >> 8 * part & 255));
        ++column;
      }
    });
    std::ranges::fill(sums, Channels{0.5F, 0.5F, 0.5F, 0.5F});
    for (const Tap& tap : taps) {
      const Channels column = columns[tap.from];
      for (int part = 0; part < 4; ++part) sums[tap.to][part] += tap.share * column[part];
    }
    std::ranges::transform(sums, result.row(y).begin(), [](const Channels& sum) {
      return Pixel(sum[0]) | Pixel(sum[1]) << 8 | Pixel(sum[2]) << 16 | Pixel(sum[3]) << 24;
    });
  }
  return result;
}

}  // namespace heartloop
