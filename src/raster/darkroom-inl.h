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
    const int left = column * blockSize.width;
    const int top = row * blockSize.height;
    if (shrinks_) {
      int plane = 0;
      for (const Floats& part : {clamp(color.x, 0, alpha), clamp(color.y, 0, alpha), clamp(color.z, 0, alpha), alpha}) {
        store(part, &planes_[plane++][top * stride + left], stride);
      }
    } else if (const Ints pixels = pixelsOf(color, alpha);
               left + blockSize.width <= target_.width() && top + blockSize.height <= target_.height()) {
      store(pixels, &target_.row(top)[left], target_.stride());
    } else {
      for (int lane = 0; lane < laneCount; ++lane) {
        const int x = left + lane % blockSize.width;
        const int y = top + lane / blockSize.width;
        if (target_.bounds().contains(x, y)) target_.row(y)[x] = pixels[lane];
      }
    }
  }

  /// Comes after the last block.
  HWY_INLINE void finish() {
    if (!shrinks_) return;
    for (int y = 0; y < target_.height(); ++y) {
      std::array<std::int32_t, Screen::tileSide / 2> pixels;
      for (int x = 0; x < target_.width(); x += laneCount) {
        pixelsOf({shrunk(0, x, y), shrunk(1, x, y), shrunk(2, x, y)}, shrunk(3, x, y)).store(&pixels[x]);
      }
      std::copy_n(pixels.begin(), target_.width(), target_.row(y).begin());
    }
  }

 private:
  static constexpr int stride = Screen::tileSide;

  HWY_INLINE static Ints pixelsOf(const Vec3s& color, Floats alpha) {
    if (none(alpha > 0)) return 0;
    return toPixels(none((alpha > 0) & (alpha < 1)) ? color : color * (1 / max(alpha, 1e-6F)), alpha);
  }

  template <class Number, class Target>
  HWY_INLINE static void store(Lanes<Number> block, Target* corner, std::ptrdiff_t rowStep) {
    std::array<Number, laneCount> all;
    block.store(all.data());
    for (int y = 0; y < blockSize.height; ++y) {
      std::memcpy(corner + y * rowStep, &all[y * blockSize.width], blockSize.width * sizeof(Number));
    }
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
