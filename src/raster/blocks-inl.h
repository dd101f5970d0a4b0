/// A tile's samples, in blocks of one for each lane.
#if defined(HEARTLOOP_RASTER_BLOCKS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HEARTLOOP_RASTER_BLOCKS_INL_H
#undef HEARTLOOP_RASTER_BLOCKS_INL_H
#else
#define HEARTLOOP_RASTER_BLOCKS_INL_H
#endif

#include "raster/screen.h"
#include "world/block-inl.h"
#include "world/lens-inl.h"

HWY_BEFORE_NAMESPACE();
namespace heartloop::world::HWY_NAMESPACE {

inline constexpr int blocksInRow = Screen::tileSide / blockSize.width;
inline constexpr int blocksInTile = Screen::tileSide * Screen::tileSide / laneCount;

/// A value for each block of a tile, row by row.
template <class Value>
using PerBlock = std::array<Value, blocksInTile>;

/// The blocks that hold the samples of `area`, which counts from the tile's corner.
HWY_INLINE Rect blocksOver(Rect area) {
  const auto first = [](unsigned sample, unsigned side) { return int(sample / side); };
  return {first(area.left, blockSize.width), first(area.top, blockSize.height),
          first(area.right - 1, blockSize.width) + 1, first(area.bottom - 1, blockSize.height) + 1};
}

/// Where a block's samples lie on the screen.
HWY_INLINE Vec2s samplesIn(Rect tile, int column, int row) {
  return placesInBlock(tile.left + column * blockSize.width, tile.top + row * blockSize.height);
}

HWY_INLINE Sight sightAt(const Screen& screen, const Vec2s& sample) {
  const Size zoomed{screen.zoom * screen.picture.width, screen.zoom * screen.picture.height};
  const float shift = 0.5F - float(screen.apron);
  return sightThrough(screen.view, zoomed, sample.x + shift, sample.y + shift);
}

}  // namespace heartloop::world::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
