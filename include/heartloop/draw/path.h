/// Outlines of lines and curves: the one type behind every 2D shape and glyph.
#pragma once

#include <heartloop/core/transform.h>

#include <memory>
#include <vector>

namespace heartloop {

struct Curves;

/// One stroke of the pen, as straight pieces. A closed one does not repeat its first point.
struct Contour {
  std::vector<Vec2> points;
  bool closed = false;
};

/// Never changes. Copies, transformed ones too, share their curves and the work of flattening them.
class Path {
 public:
  /// Empty.
  Path() = default;

  [[nodiscard]] bool empty() const { return !curves_; }

  /// Holds every point. It may be a little larger than the outline.
  [[nodiscard]] Box bounds() const;

  [[nodiscard]] Path transformed(const Transform& transform) const;

  /// Straight pieces that stay within `tolerance` of the curves.
  [[nodiscard]] std::vector<Contour> contours(float tolerance) const;

  /// Equal for paths that were built and transformed alike, so it can key a cache.
  [[nodiscard]] std::uint64_t fingerprint() const;

  /// For the rasteriser: the path is these curves under this transform.
  [[nodiscard]] const std::shared_ptr<const Curves>& curves() const { return curves_; }
  [[nodiscard]] const Transform& transform() const { return transform_; }

 private:
  friend class PathBuilder;
  std::shared_ptr<const Curves> curves_;
  Transform transform_;
};

enum class Verb : std::uint8_t { move, line, cubic, close };

/// A pen that starts at the origin.
class PathBuilder {
 public:
  PathBuilder& moveTo(Vec2 point);
  PathBuilder& lineTo(Vec2 point);
  PathBuilder& quadraticTo(Vec2 control, Vec2 point);
  PathBuilder& cubicTo(Vec2 control1, Vec2 control2, Vec2 point);

  /// Follows the unit circle, as `ellipse` places it, through `sweep` radians from the angle `start`,
  /// where the pen must already be.
  PathBuilder& arc(const Transform& ellipse, double start, double sweep);

  PathBuilder& close();
  PathBuilder& add(const Path& path);
  PathBuilder& add(const Contour& contour);

  [[nodiscard]] Vec2 position() const { return position_; }

  /// Leaves the builder empty. Throws Error if a point is not finite.
  [[nodiscard]] Path build();

 private:
  void begin(Verb verb);

  std::vector<Verb> verbs_;
  std::vector<Vec2> points_;
  Vec2 start_{0, 0};
  Vec2 position_{0, 0};
  bool penDown_ = false;
};

}  // namespace heartloop
