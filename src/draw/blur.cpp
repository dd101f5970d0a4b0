#include "draw/blur.h"

#include <cmath>
#include <cstring>
#include <numeric>
#include <vector>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "draw/blur.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace heartloop::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// Every byte is blurred alike, as a 16-bit number with six bits after the point. weights[i] is for i pixels away.
void blurChannels(Framebuffer& pixels, std::span<const std::int16_t> weights) {
  constexpr hn::ScalableTag<std::int16_t> shorts;
  constexpr hn::Rebind<std::uint8_t, decltype(shorts)> bytes;
  const int lanes = int(hn::Lanes(shorts));
  const int radius = int(weights.size()) - 1;
  const int rowBytes = pixels.width() * int(sizeof(Pixel));
  const int stride = piecesToCover(rowBytes, lanes) * lanes;

  // The two taps at each distance share one multiplication.
  const auto convolve = [&](auto tap) HWY_ATTR {
    auto sum = hn::MulFixedPoint15(tap(0), hn::Set(shorts, weights[0]));
    for (int i = 1; i <= radius; ++i) sum += hn::MulFixedPoint15(tap(-i) + tap(i), hn::Set(shorts, weights[i]));
    return sum;
  };

  // Rows that are blurred across wait in a ring until the rows below them are.
  const int ringRows = 2 * radius + 1;
  std::vector<std::int16_t> ring(ringRows * stride);
  std::vector<std::int16_t> padded(stride + 8 * radius);
  std::vector<std::uint8_t> line(stride);
  std::vector<const std::int16_t*> taps(ringRows);
  for (int y = 0; y < pixels.height() + radius; ++y) {
    std::ranges::fill(line, 0);
    if (y < pixels.height()) std::memcpy(line.data(), pixels.row(y).data(), rowBytes);
    std::int16_t* const wide = &padded[4 * radius];
    for (int x = 0; x < stride; x += lanes) {
      hn::StoreU(hn::ShiftLeft<6>(hn::PromoteTo(shorts, hn::LoadU(bytes, &line[x]))), shorts, wide + x);
    }
    for (int x = 0; x < stride; x += lanes) {
      const auto across = convolve([&](int i) HWY_ATTR { return hn::LoadU(shorts, wide + x + 4 * i); });
      hn::StoreU(across, shorts, &ring[y % ringRows * stride + x]);
    }
    if (y < radius) continue;

    for (int i = 0; i < ringRows; ++i) taps[i] = &ring[(y + 1 + i) % ringRows * stride];
    for (int x = 0; x < stride; x += lanes) {
      const auto down = convolve([&](int i) HWY_ATTR { return hn::LoadU(shorts, taps[radius + i] + x); });
      hn::StoreU(hn::DemoteTo(bytes, hn::ShiftRight<6>(down + hn::Set(shorts, 32))), bytes, &line[x]);
    }
    std::memcpy(pixels.row(y - radius).data(), line.data(), rowBytes);
  }
}

}  // namespace
}  // namespace heartloop::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace heartloop {

HWY_EXPORT(blurChannels);

void blur(Framebuffer& pixels, float deviation) {
  std::vector<double> bell(int(std::ceil(blurReach * deviation)) + 1);
  for (std::size_t i = 0; i < bell.size(); ++i) bell[i] = std::exp(-double(i * i) / (2 * deviation * deviation));
  const double total = 2 * std::accumulate(bell.begin(), bell.end(), 0.0) - bell[0];
  std::vector<std::int16_t> weights(bell.size());
  std::ranges::transform(bell, weights.begin(), [&](double height) { return std::lround(32767 * height / total); });
  HWY_DYNAMIC_DISPATCH(blurChannels)(pixels, weights);
}

}  // namespace heartloop
#endif
