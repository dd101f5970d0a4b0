#include "trace/film.h"

#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "trace/film.cpp"
#include <hwy/foreach_target.h>

#include "trace/refine-inl.h"

HWY_BEFORE_NAMESPACE();
namespace heartloop::world::HWY_NAMESPACE {
namespace {

/// A packet covers a block of pixels, because neighbours' rays meet the same things.
constexpr Size block{4, laneCount / 4};

HWY_INLINE void storeBlock(Ints values, Framebuffer& target, Rect area) {
  std::array<std::int32_t, laneCount> all;
  values.store(all.data());
  const auto copy = [&](Size size) {
    for (int y = 0; y < size.height; ++y) {
      std::memcpy(&target.row(area.top + y)[area.left], &all[y * block.width], size.width * sizeof(Pixel));
    }
  };
  // A size that the compiler knows takes only a few instructions.
  const Size size{area.width(), area.height()};
  size == block ? copy(block) : copy(size);
}

void expose(Film& film, Rect tile) {
  Tracer tracer(film.scenery, film.filtered, film.stop);
  const int count = piecesToCover(tile.width(), block.width);
  Samples strip[Film::tileSide / block.width];
  for (int top = tile.top; top < tile.bottom; top += block.height) {
    const Floats y = toFloats((Ints::counting() >> 2) + top);
    for (int index = 0; index < count; ++index) {
      const Floats x = toFloats((Ints::counting() & 3) + (tile.left + index * block.width));
      strip[index] =
          tracer.sample(film.target.size(), x + 0.5F, y + 0.5F, everyLane(true), Dice::at(x, y), Shadows::smoothEffort);
    }
    // Each step of encoding waits for the one before, but in a loop of their own the blocks overlap.
    for (int index = 0; index < count; ++index) {
      const Samples& samples = strip[index];
      const int left = tile.left + index * block.width;
      const Rect area{left, top, std::min(left + block.width, tile.right), std::min(top + block.height, tile.bottom)};
      storeBlock(any(samples.covered) ? toPixels(samples.color, select(samples.covered, 1.0F, 0.0F)) : 0, film.target,
                 area);
      if (film.samples > 1) storeBlock(looksOf(samples), film.looks, area);
    }
  }
}

void refine(Film& film, Rect tile) { Refiner(film, tile).run(); }

}  // namespace
}  // namespace heartloop::world::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace heartloop::world {

HWY_EXPORT(expose);
HWY_EXPORT(refine);

void exposeTile(Film& film, Rect tile) { HWY_DYNAMIC_DISPATCH(expose)(film, tile); }
void refineTile(Film& film, Rect tile) { HWY_DYNAMIC_DISPATCH(refine)(film, tile); }

}  // namespace heartloop::world
#endif
