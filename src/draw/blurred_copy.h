/// Glows and blurs. They are drawn small and stretched back, so that a wide one costs no more than a narrow one.
#pragma once

#include <optional>

#include "draw/draw_list.h"

namespace heartloop {

/// Some items, blurred. Its place is known at once, and its pixels can be drawn later on any thread.
class BlurredCopy {
 public:
  /// Of the items of `list` from `first` on, by a Gaussian of `deviation` pixels. It holds only the part within
  /// `wanted`, and there is none where nothing would show.
  [[nodiscard]] static std::optional<BlurredCopy> plan(const DrawList& list, std::size_t first, float deviation,
                                                       Box wanted);

  [[nodiscard]] Box bounds() const { return placement_(Box{Vec2(-0.5), Vec2(0.5)}); }
  [[nodiscard]] std::size_t bytes() const {
    return small_.size.area() * sizeof(Pixel) + small_.items.size() * sizeof(Item);
  }

  /// Placed in pixels.
  [[nodiscard]] PicturePaint draw(const std::stop_token& stop) const;

 private:
  BlurredCopy(DrawList small, float deviation, const Transform& placement)
      : small_(std::move(small)), deviation_(deviation), placement_(placement) {}

  DrawList small_;
  float deviation_;  ///< In small pixels.
  Transform placement_;
};

}  // namespace heartloop
