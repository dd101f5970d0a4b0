/// Distances along a path.
#pragma once

#include <heartloop/draw/path.h>

namespace heartloop {

/// Measures a path's contours, one after another.
class Ruler {
 public:
  struct Place {
    Vec2 point;
    Vec2 tangent;  ///< Of length 1.
  };

  explicit Ruler(const Path& path);

  [[nodiscard]] float length() const { return float(length_); }

  /// Whether the path is one closed contour.
  [[nodiscard]] bool closed() const { return closed_; }

  /// Past its ends, a closed path goes round again and an open one goes straight on.
  [[nodiscard]] Place at(float distance) const;

  /// The points at `count` distances that are `step` apart, which is quicker than asking for each.
  [[nodiscard]] std::vector<Vec2> marks(float first, float step, int count) const;

  /// The open path between two shares of the length, which wrap past 1. A span of 1 or more is the whole path.
  [[nodiscard]] Path trimmed(double from, double to) const;

 private:
  struct Piece;

  [[nodiscard]] double wrapped(double distance) const;
  [[nodiscard]] const Piece& pieceAt(double distance) const;
  void trace(double from, double to, PathBuilder& pen, bool& penDown) const;

  Path path_;
  std::shared_ptr<const std::vector<Piece>> pieces_;
  double length_ = 0;
  bool closed_ = false;
};

}  // namespace heartloop
