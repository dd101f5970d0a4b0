/// The grid of samples that a picture is made from, and where a camera puts points on it.
#pragma once

#include <glm/mat4x3.hpp>
#include <glm/vec4.hpp>

#include "world/view.h"

namespace heartloop::world {

/// A point before the perspective division: x and y are samples from the picture's centre, times Screen::divisor,
/// and z is its depth in front of the eye.
using ClipPoint = glm::dvec3;
using ClipMap = glm::dmat4x3;

/// A point on the grid. Whole numbers make the fill rule exact.
struct Spot {
  static constexpr int fractionBits = 8;
  static constexpr int unit = 1 << fractionBits;  ///< From one sample to the next.

  std::int32_t x, y;
  float nearness;  ///< It falls with depth, and is linear across the picture.
};

/// Samples lie at whole coordinates, with y down.
struct Screen {
  static constexpr int tileSide = 64;

  /// No spot is more samples than this from the centre. It holds the largest picture at twice its size, and keeps an
  /// edge's function within 31 bits across a tile.
  static constexpr double guard = 16500;

  /// `view` must be a perspective or a parallel one. A `smooth` picture has two samples to a pixel each way.
  Screen(const View& view, Size picture, bool smooth);

  [[nodiscard]] ClipMap clipMapOf(const Affine& toWorld) const;
  [[nodiscard]] double divisor(const ClipPoint& point) const { return parallel ? 1 : point.z; }

  /// `point` must be in front of the eye and within the guard.
  [[nodiscard]] Spot spotOf(const ClipPoint& point) const {
    const double shrink = 1 / divisor(point);
    const auto snapped = [&](double along, float middle) {
      constexpr int lift = 1 << 23;  // A conversion rounds down only above 0.
      return std::int32_t((along * shrink + middle) * Spot::unit + (lift + 0.5)) - lift;
    };
    return {snapped(point.x, center.x), snapped(point.y, center.y), float(parallel ? -point.z : shrink)};
  }

  /// The samples that may see some of `bounds`.
  [[nodiscard]] Rect cover(const Bounds& bounds) const;

  /// Whether all of `bounds`, which must be finite, is well in front of the eye and within the guard.
  [[nodiscard]] bool holds(const Bounds& bounds) const;

  [[nodiscard]] int tileCount() const { return tiles.width * tiles.height; }
  [[nodiscard]] Rect samplesOf(int tile) const;
  [[nodiscard]] Rect pixelsOf(int tile) const;

  View view;
  bool parallel;
  Size picture;
  int zoom;      ///< Samples to a pixel, each way.
  int apron;     ///< The samples round a tile's pixels that the filter reaches. Tiles overlap by twice as many.
  int tileStep;  ///< In samples.
  Size samples;
  Size tiles;
  Vec2 center;
  double scale;     ///< Samples to a unit of length: in perspective, at a depth of 1.
  float lineWidth;  ///< In samples.
};

}  // namespace heartloop::world
