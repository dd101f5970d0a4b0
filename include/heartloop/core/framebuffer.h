/// A grid of pixels, in its own memory or in someone else's.
#pragma once

#include <heartloop/core/color.h>
#include <heartloop/core/geometry.h>

#include <cstddef>
#include <memory>
#include <span>

namespace heartloop {

/// Row 0 is the top.
class Framebuffer {
 public:
  Framebuffer() = default;

  /// Transparent. Rows start on cache lines. Throws Error unless each side is from 1 to Size::maxSide.
  explicit Framebuffer(Size size);

  /// Borrows `pixels`, whose rows are `stride` pixels apart and must outlive this.
  Framebuffer(Pixel* pixels, Size size, std::ptrdiff_t stride) : pixels_(pixels), size_(size), stride_(stride) {}

  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] int width() const { return size_.width; }
  [[nodiscard]] int height() const { return size_.height; }
  [[nodiscard]] Rect bounds() const { return Rect::of(size_); }
  [[nodiscard]] std::ptrdiff_t stride() const { return stride_; }

  /// Unchecked: `y` must lie inside.
  [[nodiscard]] std::span<Pixel> row(int y) { return {pixels_ + y * stride_, std::size_t(size_.width)}; }
  [[nodiscard]] std::span<const Pixel> row(int y) const { return {pixels_ + y * stride_, std::size_t(size_.width)}; }

  /// Borrows the pixels of `area`, which must lie inside.
  [[nodiscard]] Framebuffer view(Rect area) { return {&row(area.top)[area.left], area.size(), stride_}; }

  void clear(Color color);

  /// Copies `area`, which must lie inside both, from the same place in `source`.
  void copy(const Framebuffer& source, Rect area);

  [[nodiscard]] Framebuffer clone() const;

  /// Compares sizes and pixels.
  bool operator==(const Framebuffer& other) const;

 private:
  struct Free {
    void operator()(void* memory) const;
  };

  std::unique_ptr<void, Free> owned_;
  Pixel* pixels_ = nullptr;
  Size size_;
  std::ptrdiff_t stride_ = 0;
};

}  // namespace heartloop
