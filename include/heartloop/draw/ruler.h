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

  [[nodiscard]] float length() const { return pieces_.empty() ? 0 : float(pieces_.back().end); }

  /// Whether the path is one closed contour.
  [[nodiscard]] bool closed() const { return closed_; }

  /// Past its ends, a closed path goes round again and an open one goes straight on.
  [[nodiscard]] Place at(float distance) const;

  /// The open path between two shares of the length, which wrap past 1. A span of 1 or more is the whole path.
  [[nodiscard]] Path trimmed(double from, double to) const;

 private:
  struct Piece {
    Vec2 from, to;
    double start, end;
    [[nodiscard]] Vec2 at(double distance) const;
  };

  void trace(double from, double to, PathBuilder& pen, bool& penDown) const;

  Path path_;
  std::vector<Piece> pieces_;
  bool closed_ = false;
};

}  // namespace heartloop
