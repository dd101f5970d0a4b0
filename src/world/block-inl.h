/// A packet covers a block of the picture, because neighbours see the same things.
#if defined(HEARTLOOP_WORLD_BLOCK_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HEARTLOOP_WORLD_BLOCK_INL_H
#undef HEARTLOOP_WORLD_BLOCK_INL_H
#else
#define HEARTLOOP_WORLD_BLOCK_INL_H
#endif

#include <cstring>

#include "world/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace heartloop::world::HWY_NAMESPACE {

inline constexpr Size blockSize{4, laneCount / 4};

HWY_INLINE Ints laneColumns() { return Ints::counting() & (blockSize.width - 1); }
HWY_INLINE Ints laneRows() { return Ints::counting() >> 2; }

/// The x and y of each lane, in the block whose top left corner is given.
HWY_INLINE Vec2s placesInBlock(int left, int top) {
  return {toFloats(laneColumns() + left), toFloats(laneRows() + top)};
}

/// Writes the top left `size` of a block to rows that are `stride` apart. A `size` that the compiler knows is quickest.
template <class Number, class Cell>
HWY_INLINE void storeBlock(Lanes<Number> block, Cell* corner, std::ptrdiff_t stride, Size size = blockSize) {
  static_assert(sizeof(Cell) == sizeof(Number));
  std::array<Number, laneCount> all;
  block.store(all.data());
  HWY_UNROLL(4)
  for (int y = 0; y < size.height; ++y)
    std::memcpy(corner + y * stride, &all[y * blockSize.width], size.width * sizeof(Cell));
}

}  // namespace heartloop::world::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
