/// The z-buffer itself: which facet is nearest at each sample of a tile.
#if defined(HEARTLOOP_RASTER_DEPTHS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HEARTLOOP_RASTER_DEPTHS_INL_H
#undef HEARTLOOP_RASTER_DEPTHS_INL_H
#else
#define HEARTLOOP_RASTER_DEPTHS_INL_H
#endif

#include "raster/blocks-inl.h"
#include "raster/facet.h"

HWY_BEFORE_NAMESPACE();
namespace heartloop::world::HWY_NAMESPACE {

/// Nothing is shaded until it is known to show.
struct Depths {
  static constexpr int nothing = -1;
  static constexpr int meshless = -2;

  /// What the samples of a block see.
  struct Block {
    Floats nearness;
    Ints facet;  ///< Its place in the tile's bins, or one of the above.

    HWY_INLINE static Block empty() { return {-infinity, nothing}; }

    HWY_INLINE void offer(Mask lanes, Floats otherNearness, int otherFacet) {
      lanes &= otherNearness > nearness;
      assign(lanes, nearness, otherNearness);
      assign(lanes, facet, otherFacet);
    }
  };

  PerBlock<Block> blocks;
};

/// An EdgeFunction over a block, which steps to other blocks of the tile.
struct EdgeLanes {
  HWY_INLINE EdgeLanes(const EdgeFunction& edge, int left, int top)
      : perColumn(edge.perX * blockSize.width), perRow(edge.perY * blockSize.height) {
    // From farther out, no step within a tile can change the sign.
    constexpr std::int64_t farOut = 1 << 30;
    values = laneColumns() * edge.perX + laneRows() * edge.perY + int(std::clamp(edge.at(left, top), -farOut, farOut));
  }

  Ints values, perColumn, perRow;
};

/// Calls `visit(block, lanes, nearness)` for the blocks of `tile` in which `facet` covers a sample.
template <class Visit>
HWY_INLINE void scan(const Facet& facet, Rect tile, Visit&& visit) {
  const Rect blocks = blocksOver(heartloop::intersect(facet.bounds(), tile).moved(-tile.left, -tile.top));
  const int left = tile.left + blocks.left * blockSize.width;
  const int top = tile.top + blocks.top * blockSize.height;
  const auto& [a, b, c] = facet.corners;
  EdgeLanes ab({a, b}, left, top);
  EdgeLanes bc({b, c}, left, top);
  EdgeLanes ca({c, a}, left, top);

  const double perArea = Spot::unit / double(doubleArea(a, b, c));
  const double toB = (double(b.nearness) - a.nearness) * perArea;
  const double toC = (double(c.nearness) - a.nearness) * perArea;
  const double perX = toB * (c.y - a.y) - toC * (b.y - a.y);
  const double perY = toC * (b.x - a.x) - toB * (c.x - a.x);
  const auto start =
      float(a.nearness + perX * (left - double(a.x) / Spot::unit) + perY * (top - double(a.y) / Spot::unit));

  Floats y = toFloats(laneRows());
  for (int row = blocks.top; row < blocks.bottom; ++row, y += blockSize.height) {
    const Floats rowNearness = mulAdd(y, float(perY), start);
    Floats x = toFloats(laneColumns());
    Ints first = ab.values;
    Ints second = bc.values;
    Ints third = ca.values;
    for (int column = blocks.left; column < blocks.right; ++column, x += blockSize.width) {
      visit(row * blocksInRow + column, -1 < (first | second | third), mulAdd(x, float(perX), rowNearness));
      first = first + ab.perColumn;
      second = second + bc.perColumn;
      third = third + ca.perColumn;
    }
    ab.values = ab.values + ab.perRow;
    bc.values = bc.values + bc.perRow;
    ca.values = ca.values + ca.perRow;
  }
}

}  // namespace heartloop::world::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
