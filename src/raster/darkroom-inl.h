/// From a tile's samples to its pixels.
#if defined(HEARTLOOP_RASTER_DARKROOM_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HEARTLOOP_RASTER_DARKROOM_INL_H
#undef HEARTLOOP_RASTER_DARKROOM_INL_H
#else
#define HEARTLOOP_RASTER_DARKROOM_INL_H
#endif

#include "raster/blocks-inl.h"
#include "world/srgb-inl.h"

HWY_BEFORE_NAMESPACE();
namespace heartloop::world::HWY_NAMESPACE {

/// Takes each sample as a pixel or, at twice the size, shrinks them with a Bartlett filter in linear light.
class Darkroom {
 public:
  HWY_INLINE Darkroom(const Screen& screen, int tile, Framebuffer& target)
      : shrinks_(screen.zoom > 1), target_(target.view(screen.pixelsOf(tile))) {}

  /// `color` is already multiplied by `alpha`.
  HWY_INLINE void take(int column, int row, const Vec3s& color, Floats alpha) {
    const int corner = row * blockSize.height * stride + column * blockSize.width;
    storeBlock(clamp(color.x, 0, alpha), &planes_[0][corner], stride);
    storeBlock(clamp(color.y, 0, alpha), &planes_[1][corner], stride);
    storeBlock(clamp(color.z, 0, alpha), &planes_[2][corner], stride);
    storeBlock(alpha, &planes_[3][corner], stride);
  }

  /// Comes after the last block.
  HWY_NOINLINE HWY_FLATTEN void finish() {
    for (int y = 0; y < target_.height(); ++y) {
      const std::span<Pixel> row = target_.row(y);
      for (int x = 0; x < target_.width(); x += laneCount) {
        const Ints pixels = pixelsAt(x, y);
        hn::BlendedStore(pixels.raw, hn::FirstN(IntTag(), row.size() - x), IntTag(),
                         reinterpret_cast<std::int32_t*>(&row[x]));
      }
    }
  }

 private:
  static constexpr int stride = Screen::tileSide;

  [[nodiscard]] HWY_INLINE Ints pixelsAt(int x, int y) const {
    const auto part = [&](int plane) HWY_ATTR {
      return shrinks_ ? shrunk(plane, x, y) : Floats::load(&planes_[plane][y * stride + x]);
    };
    const Floats alpha = part(3);
    if (none(alpha > 0)) return 0;
    return toPixels(Vec3s(part(0), part(1), part(2)) * (1 / max(alpha, 1e-6F)), alpha);
  }

  /// A tent two pixels wide gives four samples the weights 1, 3, 3 and 1.
  HWY_INLINE static Floats tent(Floats a, Floats b, Floats c, Floats d) { return mulAdd(b + c, 3, a + d); }

  [[nodiscard]] HWY_INLINE Floats shrunk(int plane, int x, int y) const {
    const auto columnsFrom = [&](int first) HWY_ATTR {
      const float* top = &planes_[plane][2 * (y * stride + x) + first];
      return tent(Floats::load(top), Floats::load(top + stride), Floats::load(top + 2 * stride),
                  Floats::load(top + 3 * stride));
    };
    const auto pairsFrom = [&](int first) HWY_ATTR {
      const Floats low = columnsFrom(first);
      const Floats high = columnsFrom(first + laneCount);
      return Vec2s{hn::ConcatEven(FloatTag(), high.raw, low.raw), hn::ConcatOdd(FloatTag(), high.raw, low.raw)};
    };
    const Vec2s left = pairsFrom(0);
    const Vec2s right = pairsFrom(2);
    return tent(left.x, left.y, right.x, right.y) * (1 / 64.0F);
  }

  bool shrinks_;
  Framebuffer target_;

  /// Red, green, blue and alpha. Lanes past the last pixel read a little beyond the samples.
  alignas(64) std::array<std::array<float, stride * Screen::tileSide + 16>, 4> planes_;
};

}  // namespace heartloop::world::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
