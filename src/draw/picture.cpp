#include <heartloop/draw/picture.h>

#include "core/fingerprint.h"

namespace heartloop {
namespace {

/// Each pixel is the mean of four. An odd side repeats its last pixel.
Framebuffer halve(const Framebuffer& whole) {
  Framebuffer half({piecesToCover(whole.width(), 2), piecesToCover(whole.height(), 2)});
  for (int y = 0; y < half.height(); ++y) {
    const auto upper = whole.row(2 * y);
    const auto lower = whole.row(std::min(2 * y + 1, whole.height() - 1));
    for (int x = 0; x < half.width(); ++x) {
      const int right = std::min(2 * x + 1, whole.width() - 1);
      // Two channels at a time, with room between them for the sum.
      const auto mean = [&](int shift) {
        const auto pair = [shift](Pixel pixel) { return pixel >> shift & 0xff00ff; };
        const Pixel sum = pair(upper[2 * x]) + pair(upper[right]) + pair(lower[2 * x]) + pair(lower[right]);
        return ((sum + 0x20002) >> 2 & 0xff00ff) << shift;
      };
      half.row(y)[x] = mean(0) | mean(8);
    }
  }
  return half;
}

}  // namespace

// Sampling reads pixels in pairs. A row of one has room for that only in a framebuffer's own memory.
Picture::Picture(Framebuffer pixels) : pixels_(pixels.width() == 1 ? pixels.clone() : std::move(pixels)) {
  inkOfRow_.reserve(pixels_.height());
  for (int y = 0; y < pixels_.height(); ++y) {
    const std::span<const Pixel> row = pixels_.row(y);
    fingerprint_ = combine(fingerprint_, fingerprintOf(row));
    opaque_ = opaque_ && std::ranges::all_of(row, [](Pixel pixel) { return pixel >> 24 == 255; });
    const auto first = std::find_if(row.begin(), row.end(), std::identity());
    const auto end = std::find_if(row.rbegin(), row.rend(), std::identity()).base();
    inkOfRow_.push_back({int(first - row.begin()), y, int(end - row.begin()), y + 1});
  }
}

Rect Picture::ink(int top, int bottom) const {
  const auto held = [&](int y) { return std::clamp(y, 0, pixels_.height() - 1); };
  Rect bounds;
  for (int y = held(top); y <= held(bottom); ++y) bounds = unite(bounds, inkOfRow_[y]);
  return bounds;
}

const Framebuffer& Picture::halved(int times) const {
  if (times <= 0 || size().area() <= 1) return pixels_;
  std::call_once(halvesMade_, [this] {
    halves_.push_back(halve(pixels_));
    while (halves_.back().size().area() > 1) halves_.push_back(halve(halves_.back()));
  });
  return halves_[std::min<std::size_t>(times, halves_.size()) - 1];
}

}  // namespace heartloop
