#include "draw/blur.h"

#include <heartloop/core/parallel.h>

#include <cmath>
#include <numeric>

#include "draw/band.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "draw/blur.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "draw/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace heartloop::HWY_NAMESPACE {
namespace {

/// Between the two passes, channels keep this many bits after the point.
constexpr int blurBits = 6;

/// Fills a strip of `soft` that is one vector wide: across, and then down. weights[i] is for i pixels away.
/// Most of a glow is empty or solid, so a row like the one above is not worked out.
void blurStrip(const Framebuffer& sharp, Framebuffer& soft, Rect strip, std::span<const std::int16_t> weights) {
  const int radius = int(weights.size()) - 1;
  const auto weight = [&](int distance) HWY_ATTR { return Weights{hn::Set(shorts, weights[distance])}; };
  const auto widened = [](Pixels pixels) HWY_ATTR {
    return Pixels{hn::ShiftLeft<blurBits>(pixels.blueRed), hn::ShiftLeft<blurBits>(pixels.greenAlpha)};
  };
  const std::ptrdiff_t stride = sharp.stride();
  const auto isLikeRowAbove = [stride](const Pixel* center) HWY_ATTR {
    Words unlike = hn::Zero(words);
    for (const Pixel* at = center - blurMargin; at < center + lanes + blurMargin; at += lanes) {
      unlike |= hn::LoadU(words, at) ^ hn::LoadU(words, at - stride);
    }
    return hn::AllTrue(words, unlike == hn::Zero(words));
  };

  Pixels across[blurRows + 2 * blurMargin];
  int likeRows[blurRows + 2 * blurMargin];  // How many above it are the same.
  const Pixel* center = &sharp.row(strip.top + blurMargin - radius)[strip.left + blurMargin];
  for (int row = 0; row < strip.height() + 2 * radius; ++row, center += stride) {
    likeRows[row] = row > 0 && isLikeRowAbove(center) ? likeRows[row - 1] + 1 : 0;
    if (likeRows[row] > 0) {
      across[row] = across[row - 1];
      continue;
    }
    // The two taps at each distance share one multiplication.
    Pixels sum = widened(Pixels::load(center)) * weight(0);
    for (int i = 1; i <= radius; ++i)
      sum = sum + widened(Pixels::load(center - i) + Pixels::load(center + i)) * weight(i);
    across[row] = sum;
  }

  Pixels down = across[0];
  for (int row = 0; row < strip.height(); ++row) {
    if (likeRows[row + 2 * radius] <= 2 * radius) {
      const Pixels* const middle = &across[row + radius];
      down = *middle * weight(0);
      for (int i = 1; i <= radius; ++i) down = down + (middle[-i] + middle[i]) * weight(i);
      down = down * Weights{hn::Set(shorts, 32768 >> blurBits)};
    }
    down.store(&soft.row(strip.top + row)[strip.left]);
  }
}

void blurBand(const Framebuffer& sharp, Framebuffer& soft, int top, std::span<const std::int16_t> weights) {
  const int bottom = std::min(top + blurRows, soft.height());
  for (int left = 0; left < soft.width(); left += lanes)
    blurStrip(sharp, soft, {left, top, left + lanes, bottom}, weights);
}

}  // namespace
}  // namespace heartloop::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace heartloop {

HWY_EXPORT(blurBand);

Framebuffer blurred(const Framebuffer& sharp, float deviation) {
  std::vector<double> bell(std::min(int(std::ceil(blurReach * deviation)), blurMargin) + 1);
  for (std::size_t i = 0; i < bell.size(); ++i) bell[i] = std::exp(-double(i * i) / (2 * deviation * deviation));
  const double total = 2 * std::accumulate(bell.begin(), bell.end(), 0.0) - bell[0];
  std::vector<std::int16_t> weights(bell.size());
  std::ranges::transform(bell, weights.begin(), [&](double height) { return std::lround(32767 * height / total); });

  Framebuffer soft({sharp.width() - 2 * blurMargin, sharp.height() - 2 * blurMargin});
  parallelFor(piecesToCover(soft.height(), blurRows), [&](int band) {
    HWY_DYNAMIC_DISPATCH(blurBand)(sharp, soft, band * blurRows, weights);
  });
  return soft;
}

}  // namespace heartloop
#endif
