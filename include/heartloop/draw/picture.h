/// Pixels that are ready to be drawn at any scale.
#pragma once

#include <heartloop/core/framebuffer.h>

#include <mutex>
#include <vector>

namespace heartloop {

/// Never changes, so frames and threads can share it.
class Picture {
 public:
  explicit Picture(Framebuffer pixels);

  [[nodiscard]] const Framebuffer& pixels() const { return pixels_; }
  [[nodiscard]] Size size() const { return pixels_.size(); }
  [[nodiscard]] std::uint64_t fingerprint() const { return fingerprint_; }
  [[nodiscard]] bool opaque() const { return opaque_; }

  /// The bounds of what is not transparent in rows `top` to `bottom`, both included and held to the picture.
  [[nodiscard]] Rect ink(int top, int bottom) const;

  /// The pixels, halved `times` times or until one is left. The smaller copies are made at first need.
  [[nodiscard]] const Framebuffer& halved(int times) const;

 private:
  Framebuffer pixels_;
  std::uint64_t fingerprint_ = 0;
  bool opaque_ = true;
  std::vector<Rect> inkOfRow_;
  mutable std::once_flag halvesMade_;
  mutable std::vector<Framebuffer> halves_;
};

}  // namespace heartloop
