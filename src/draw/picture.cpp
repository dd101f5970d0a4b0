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

Picture::Picture(Framebuffer pixels) : pixels_(std::move(pixels)) {
  Pixel common = ~Pixel{0};
  for (int y = 0; y < pixels_.height(); ++y) {
    fingerprint_ = combine(fingerprint_, fingerprintOf<Pixel>(pixels_.row(y)));
    for (const Pixel pixel : pixels_.row(y)) common &= pixel;
  }
  opaque_ = common >> 24 == 255;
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
