/// How close a run of frames is to the one that it was made from.
#pragma once

#include <heartloop/core/framebuffer.h>

#include <array>
#include <cmath>
#include <vector>

namespace heartloop::test {

/// Peak signal-to-noise ratios, in decibels, over the red, green and blue of all the frames added.
class Fidelity {
 public:
  void add(const Framebuffer& shown, const Framebuffer& source) {
    const int width = source.width();
    const int height = source.height();
    std::vector<float> row(width + 2 * reach);
    std::vector<float> across(std::size_t(width) * (height + 2 * reach));
    for (const int shift : {0, 8, 16}) {
      for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
          row[reach + x] = float(int(shown.row(y)[x] >> shift & 255) - int(source.row(y)[x] >> shift & 255));
          plain_ += row[reach + x] * row[reach + x];
        }
        for (int x = 0; x < width; ++x) across[(reach + y) * width + x] = blurred(&row[x], 1);
      }
      for (int i = 0; i < width * height; ++i) blurred_ += std::pow(blurred(&across[i], width), 2);
    }
    count_ += 3.0 * width * height;
  }

  [[nodiscard]] double plain() const { return decibels(plain_); }

  /// After a Gaussian blur of one pixel, which forgives fine noise but not bands.
  [[nodiscard]] double blurred() const { return decibels(blurred_); }

 private:
  static constexpr int reach = 3;

  static float blurred(const float* first, std::ptrdiff_t step) {
    const auto pair = [&](int away) { return first[(reach - away) * step] + first[(reach + away) * step]; };
    return 0.39905F * first[reach * step] + 0.24204F * pair(1) + 0.05401F * pair(2) + 0.00443F * pair(3);
  }

  [[nodiscard]] double decibels(double squares) const { return 10 * std::log10(255 * 255 * count_ / squares); }

  double plain_ = 0;
  double blurred_ = 0;
  double count_ = 0;
};

}  // namespace heartloop::test
