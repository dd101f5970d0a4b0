/// What a Path's copies share.
#pragma once

#include <array>
#include <atomic>

#include "draw/polygon.h"

namespace heartloop {

/// How far a flattened curve may stray, in pixels, in a shape that is `extent` pixels across.
/// Edges cost most in small shapes, and flat spots show most in large ones.
[[nodiscard]] constexpr float pixelTolerance(float extent) { return extent < 150 ? 0.075F : 0.04F; }

struct Curves {
  /// The verbs start with a move, and one follows every close but the last.
  Curves(std::vector<Verb> verbList, std::vector<Vec2> pointList);
  Curves(const Curves&) = delete;
  Curves& operator=(const Curves&) = delete;
  ~Curves();

  /// Flattened finely enough for `scale` pixels to the unit. It lives as long as this does, and any thread may ask.
  [[nodiscard]] const Polygon& polygon(float scale) const;

  const std::vector<Verb> verbs;
  const std::vector<Vec2> points;  ///< One for a move or a line, and three for a cubic.
  const Box bounds;
  const std::uint64_t fingerprint;

 private:
  const bool curved_;

  /// Polygon i serves shapes up to 2^(i/2) pixels across.
  mutable std::array<std::atomic<const Polygon*>, 40> polygons_{};
};

}  // namespace heartloop
