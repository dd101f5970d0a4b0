/// Measuring and comparing pictures.
#pragma once

#include <heartloop/core/framebuffer.h>

#include <cmath>

namespace heartloop::test {

/// The largest difference in any channel, from 0 to 255.
inline int pixelDistance(Pixel a, Pixel b) {
  int most = 0;
  for (const int shift : {0, 8, 16, 24}) most = std::max(most, std::abs(int(a >> shift & 255) - int(b >> shift & 255)));
  return most;
}

/// The share of pixels that are more than `tolerance` apart, in two pictures of one size.
inline double shareDiffering(const Framebuffer& a, const Framebuffer& b, int tolerance) {
  std::int64_t count = 0;
  for (int y = 0; y < a.height(); ++y) {
    for (int x = 0; x < a.width(); ++x) count += int(pixelDistance(a.row(y)[x], b.row(y)[x]) > tolerance);
  }
  return double(count) / double(a.size().area());
}

/// The sum of the alphas, in pixels.
inline double coveredArea(const Framebuffer& frame) {
  double sum = 0;
  for (int y = 0; y < frame.height(); ++y) {
    for (const Pixel pixel : frame.row(y)) sum += pixel >> 24;
  }
  return sum / 255;
}

/// The bounds of the pixels that are not `background`.
inline Rect inkBounds(const Framebuffer& frame, Pixel background = 0) {
  Rect bounds;
  for (int y = 0; y < frame.height(); ++y) {
    for (int x = 0; x < frame.width(); ++x) {
      if (frame.row(y)[x] != background) bounds = unite(bounds, {x, y, x + 1, y + 1});
    }
  }
  return bounds;
}

}  // namespace heartloop::test
