/// Straight edges, in the form that the rasteriser reads a vector at a time.
#pragma once

#include <heartloop/draw/path.h>

#include <span>

namespace heartloop {

/// The most floats that a vector holds, and so how far a kernel may read past the end of its data.
inline constexpr int widestVector = 16;

/// Edge i runs from point i to point i + 1. NaN points part the contours and pad the end: an edge that touches one
/// fails every comparison, and so is never drawn.
class Polygon {
 public:
  /// Closes every contour.
  explicit Polygon(std::span<const Contour> contours);

  [[nodiscard]] int edgeCount() const { return edgeCount_; }
  [[nodiscard]] const float* x() const { return coordinates_.data(); }
  [[nodiscard]] const float* y() const { return x() + coordinates_.size() / 2; }
  [[nodiscard]] const Box& bounds() const { return bounds_; }
  [[nodiscard]] std::uint64_t fingerprint() const { return fingerprint_; }

  /// The part that `transform` brings within `reach` of the origin, worked out in double precision.
  [[nodiscard]] Polygon cropped(const Transform& transform, double reach) const;

 private:
  std::vector<float> coordinates_;
  int edgeCount_ = 0;
  Box bounds_;
  std::uint64_t fingerprint_ = 0;
};

}  // namespace heartloop
