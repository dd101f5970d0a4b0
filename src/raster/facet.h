/// Triangles on the grid of samples, and the rule for which samples they cover.
#pragma once

#include "raster/screen.h"

namespace heartloop::world {

/// Twice the area, which is positive where the corners run clockwise in the picture.
[[nodiscard]] inline std::int64_t doubleArea(const Spot& a, const Spot& b, const Spot& c) {
  return std::int64_t{b.x - a.x} * (c.y - a.y) - std::int64_t{b.y - a.y} * (c.x - a.x);
}

struct Facet {
  /// Clockwise in the picture, and never in one line.
  std::array<Spot, 3> corners;

  // What it shows: all or part of a triangle, or a line along one of its edges.
  std::int32_t piece;
  std::int32_t triangle;
  Mesh::Triangle vertices;  ///< A line runs from the first to the second.
  bool fromBehind;          ///< Going by the order of the triangle's corners.
  bool fromInside;          ///< Going by its normals.
  bool veil;                ///< What lies behind it shows through.

  /// Decides between surfaces that coincide: a veil lies over others (1), and a plane under them (−1).
  std::int8_t precedence;

  /// How much a linear function grows from one sample to the next, across and down, if it grows by `toSecond` and
  /// `toThird` from the first corner to the others.
  template <class Number, class Value>
  [[nodiscard]] std::pair<Value, Value> slopesOf(const Value& toSecond, const Value& toThird) const {
    const auto& [a, b, c] = corners;
    const Number perArea = Spot::unit / Number(doubleArea(a, b, c));
    return {(toSecond * Number(c.y - a.y) - toThird * Number(b.y - a.y)) * perArea,
            (toThird * Number(b.x - a.x) - toSecond * Number(c.x - a.x)) * perArea};
  }

  /// The samples of its bounding box.
  [[nodiscard]] Rect bounds() const { return boundsOf(corners[0], corners[1], corners[2]); }

  [[nodiscard]] static Rect boundsOf(const Spot& a, const Spot& b, const Spot& c) {
    const auto first = [](int low) { return (low + Spot::unit - 1) >> Spot::fractionBits; };
    const auto end = [](int high) { return (high >> Spot::fractionBits) + 1; };
    return {first(std::min(std::min(a.x, b.x), c.x)), first(std::min(std::min(a.y, b.y), c.y)),
            end(std::max(std::max(a.x, b.x), c.x)), end(std::max(std::max(a.y, b.y), c.y))};
  }
};

/// A function of samples that is negative outside one edge of a facet. A sample exactly on an edge belongs to the
/// facet below it or to its right, so facets that share an edge neither leave a crack nor overlap.
struct EdgeFunction {
  EdgeFunction(const Spot& from, const Spot& to) : perX(from.y - to.y), perY(to.x - from.x) {
    const bool owned = (perX > 0) | ((perX == 0) & (perY > 0));
    atOrigin = (-std::int64_t{perX} * from.x - std::int64_t{perY} * from.y - int(!owned)) >> Spot::fractionBits;
  }

  [[nodiscard]] std::int64_t at(int x, int y) const {
    return atOrigin + std::int64_t{perX} * x + std::int64_t{perY} * y;
  }

  [[nodiscard]] bool excludes(Rect area) const {
    return at(perX > 0 ? area.right - 1 : area.left, perY > 0 ? area.bottom - 1 : area.top) < 0;
  }

  std::int32_t perX, perY;
  std::int64_t atOrigin;
};

}  // namespace heartloop::world
