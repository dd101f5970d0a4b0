#include "play/export/shutter.h"

#include <heartloop/core/error.h>
#include <heartloop/core/parallel.h>

#include <array>

#include "core/alpha.h"

namespace heartloop {
namespace {

/// Red, green and blue in linear light, multiplied by the alpha that follows them.
using Light = glm::vec4;

/// The sRGB curve in both directions, as tables.
class LightTables {
 public:
  LightTables() {
    for (int i = 0; i < 256; ++i) linear_[i] = toLinear(float(i) / 255);
    for (int i = 0; i <= steps; ++i) encoded_[i] = toSrgb(float(i) / steps);
  }

  [[nodiscard]] Light lightOf(Pixel pixel) const {
    const std::uint32_t straight = straightened(pixel);
    const auto part = [&](int shift) { return linear_[straight >> shift & 255]; };
    return Light(part(16), part(8), part(0), 1) * (float(pixel >> 24) / 255);
  }

  [[nodiscard]] Pixel pixelOf(Light light) const {
    if (light.a <= 0) return 0;
    const glm::ivec4 step(glm::clamp(light / light.a, 0.0F, 1.0F) * float(steps) + 0.5F);
    return toPixel({encoded_[step.r], encoded_[step.g], encoded_[step.b], light.a});
  }

 private:
  static constexpr int steps = 16383;
  std::array<float, 256> linear_{};
  std::array<float, steps + 1> encoded_{};
};

}  // namespace

Shutter::Shutter(const Animation& animation, Size size, std::stop_token stop)
    : animation_(animation), stop_(std::move(stop)), sharp_(size) {}

const Framebuffer& Shutter::expose(std::span<const double> moments) {
  draw(moments[0]);
  if (moments.size() == 1) return sharp_;

  static const LightTables tables;
  if (changes_.empty()) {
    changes_.resize(sharp_.size().area(), Light(0));
    blurred_ = Framebuffer(sharp_.size());
  }
  blurred_.copy(sharp_, sharp_.bounds());
  const int width = sharp_.width();
  for (const double t : moments.subspan(1)) {
    draw(t);
    parallelFor(sharp_.height(), [&](int y) {
      const std::span<const Pixel> first = blurred_.row(y);
      const std::span<const Pixel> now = sharp_.row(y);
      if (std::ranges::equal(first, now)) return;
      Light* changes = &changes_[std::size_t(y) * width];
      for (int x = 0; x < width; ++x) {
        if (now[x] != first[x]) changes[x] += tables.lightOf(now[x]) - tables.lightOf(first[x]);
      }
    });
  }
  parallelFor(sharp_.height(), [&](int y) {
    Light* change = &changes_[std::size_t(y) * width];
    for (Pixel& pixel : blurred_.row(y)) {
      if (*change != Light(0)) pixel = tables.pixelOf(tables.lightOf(pixel) + *change / float(moments.size()));
      *change++ = Light(0);
    }
  });
  return blurred_;
}

void Shutter::draw(double t) {
  throwIfStopped(stop_);
  Canvas canvas(sharp_.size(), stop_);
  animation_.draw(canvas, t);
  renderer_.render(canvas, sharp_, record_, {.stop = stop_});
}

}  // namespace heartloop
