#include "trace/film.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "trace/film.cpp"
#include <hwy/foreach_target.h>

#include "trace/refine-inl.h"
#include "world/block-inl.h"

HWY_BEFORE_NAMESPACE();
namespace heartloop::world::HWY_NAMESPACE {
namespace {

HWY_INLINE void storePixels(Ints pixels, Framebuffer& target, Rect area) {
  Pixel* corner = &target.row(area.top)[area.left];
  area.size() == blockSize ? storeBlock(pixels, corner, target.stride())
                           : storeBlock(pixels, corner, target.stride(), area.size());
}

void expose(Film& film, Rect tile) {
  Tracer tracer(film.scenery, film.filtered, film.stop);
  const int count = piecesToCover(tile.width(), blockSize.width);
  Samples strip[Film::tileSide / blockSize.width];
  for (int top = tile.top; top < tile.bottom; top += blockSize.height) {
    for (int index = 0; index < count; ++index) {
      const auto [x, y] = placesInBlock(tile.left + index * blockSize.width, top);
      strip[index] =
          tracer.sample(film.target.size(), x + 0.5F, y + 0.5F, everyLane(true), Dice::at(x, y), Shadows::smoothEffort);
    }
    // Each step of encoding waits for the one before, but in a loop of their own the blocks overlap.
    for (int index = 0; index < count; ++index) {
      const Samples& samples = strip[index];
      const int left = tile.left + index * blockSize.width;
      const Rect area{left, top, std::min(left + blockSize.width, tile.right),
                      std::min(top + blockSize.height, tile.bottom)};
      storePixels(any(samples.covered) ? toPixels(samples.color, select(samples.covered, 1.0F, 0.0F)) : 0, film.target,
                  area);
      if (film.samples > 1) storePixels(looksOf(samples), film.looks, area);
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
