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
  static constexpr int tinted = -3;

  /// What the samples of a block see.
  struct Block {
    Floats nearness;
    Ints facet;  ///< Its place in the tile's bins, or one of the above.

    HWY_INLINE static Block empty() { return {-infinity, nothing}; }

    /// Returns the lanes in which the other is nearer.
    HWY_INLINE Mask offer(Mask lanes, Floats otherNearness, int otherFacet) {
      lanes &= otherNearness > nearness;
      assign(lanes, nearness, otherNearness);
      assign(lanes, facet, otherFacet);
      return lanes;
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

/// A facet's nearness over a block.
struct Slant {
  float start, perX, perY;

  [[nodiscard]] HWY_INLINE Floats overBlock() const {
    return mulAdd(toFloats(laneColumns()), perX, toFloats(laneRows()) * perY) + start;
  }
};

/// What a facet covers of one block.
struct Cover {
  int block;
  Mask lanes;
  Slant slant;
  Vec2s offset;  ///< From the facet's first corner to each sample.
};

/// Calls `visit(cover)` for the blocks of `tile` that the bounds of `facet` reach.
template <class Visit>
HWY_INLINE void scan(const Facet& facet, Rect tile, Visit&& visit) {
  const Rect blocks = blocksOver(heartloop::intersect(facet.bounds(), tile).moved(-tile.left, -tile.top));
  const int left = tile.left + blocks.left * blockSize.width;
  const int top = tile.top + blocks.top * blockSize.height;
  const auto& [a, b, c] = facet.corners;
  EdgeLanes ab({a, b}, left, top);
  EdgeLanes bc({b, c}, left, top);
  EdgeLanes ca({c, a}, left, top);

  const auto [perX, perY] = facet.slopesOf<double>(double(b.nearness) - a.nearness, double(c.nearness) - a.nearness);
  const Vec2 corner = Vec2(left * Spot::unit - a.x, top * Spot::unit - a.y) / float(Spot::unit);
  const double doubt = (std::abs(perX) + std::abs(perY)) * (4.0 / Spot::unit) + std::abs(a.nearness) * 1e-6;
  const double start = a.nearness + perX * corner.x + perY * corner.y + facet.precedence * doubt;

  Vec2s offset{0, toFloats(laneRows()) + corner.y};
  for (int row = blocks.top; row < blocks.bottom; ++row, offset.y += blockSize.height) {
    offset.x = toFloats(laneColumns()) + corner.x;
    double blockStart = start + perY * ((row - blocks.top) * blockSize.height);
    Ints first = ab.values;
    Ints second = bc.values;
    Ints third = ca.values;
    for (int column = blocks.left; column < blocks.right; ++column, blockStart += perX * blockSize.width) {
      visit(Cover{row * blocksInRow + column,
                  -1 < (first | second | third),
                  {float(blockStart), float(perX), float(perY)},
                  offset});
      offset.x += blockSize.width;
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
