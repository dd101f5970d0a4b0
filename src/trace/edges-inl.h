/// Finding the pixels that need more samples, from their first ones.
#if defined(HEARTLOOP_TRACE_EDGES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HEARTLOOP_TRACE_EDGES_INL_H
#undef HEARTLOOP_TRACE_EDGES_INL_H
#else
#define HEARTLOOP_TRACE_EDGES_INL_H
#endif

#include <cstring>

#include "trace/film.h"
#include "trace/tracer-inl.h"
#include "world/srgb-inl.h"

HWY_BEFORE_NAMESPACE();
namespace heartloop::world::HWY_NAMESPACE {

/// Roughly as the eye sees it, from 0 to 255.
HWY_INLINE Vec3s perceived(const Vec3s& linear) {
  const auto root = [](Floats part) HWY_ATTR {
    part = clamp(part, 1e-6F, 1);
    return part * roughInverseSqrt(part) * 254;
  };
  return {root(linear.x), root(linear.y), root(linear.z)};
}

/// The entries of Film::looks. Objects may share a number there, but none shares that of the empty background.
HWY_INLINE Ints looksOf(const Samples& samples) {
  return packBytes(select(samples.object < 0, 0, samples.object | 128),
                   select(samples.covered, perceived(samples.plainColor), Vec3(0)));
}

/// For each row of a tile, a bit for each pixel.
using Edges = std::array<std::uint64_t, Film::tileSide>;

/// The pixels of `tile` that show another object than a neighbour in `all` does, or differ by more than `contrast`.
HWY_INLINE Edges edgesIn(const Framebuffer& all, Rect tile, int contrast) {
  // The tile's looks inside a frame of its neighbours', or of its own where the picture ends.
  constexpr int stride = Film::tileSide + 2;
  std::array<std::int32_t, stride * stride> looks{};
  for (int y = -1; y <= tile.height(); ++y) {
    const std::span<const Pixel> row = all.row(std::clamp(tile.top + y, 0, all.height() - 1));
    std::int32_t* copy = &looks[(y + 1) * stride + 1];
    std::memcpy(copy, &row[tile.left], tile.width() * sizeof(Pixel));
    copy[-1] = std::int32_t(row[std::max(tile.left - 1, 0)]);
    copy[tile.width()] = std::int32_t(row[std::min(tile.right, all.width() - 1)]);
  }

  Edges edges{};
  const hn::Repartition<std::uint8_t, IntTag> bytes;
  const auto allowed = hn::BitCast(bytes, Ints(contrast * 0x010101).raw);
  for (int y = 0; y < tile.height(); ++y) {
    for (int x = 0; x < tile.width(); x += laneCount) {
      const std::int32_t* at = &looks[(y + 1) * stride + x + 1];
      const auto own = hn::BitCast(bytes, Ints::load(at).raw);
      auto widest = hn::Zero(bytes);
      for (const int offset : {-1, 1, -stride, stride}) {
        const auto other = hn::BitCast(bytes, Ints::load(at + offset).raw);
        widest = hn::Max(widest, hn::Max(own, other) - hn::Min(own, other));
      }
      const Mask edge = ~equal(Ints(hn::BitCast(IntTag(), hn::SaturatedSub(widest, allowed))), 0);
      edges[y] |= bitsOf(edge & firstLanes(tile.width() - x)) << x;
    }
  }
  return edges;
}

}  // namespace heartloop::world::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
