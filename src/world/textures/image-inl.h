/// Pictures on surfaces.
#if defined(HEARTLOOP_WORLD_TEXTURES_IMAGE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HEARTLOOP_WORLD_TEXTURES_IMAGE_INL_H
#undef HEARTLOOP_WORLD_TEXTURES_IMAGE_INL_H
#else
#define HEARTLOOP_WORLD_TEXTURES_IMAGE_INL_H
#endif

#include <heartloop/core/error.h>

#include "world/pattern.h"
#include "world/textures-inl.h"

HWY_BEFORE_NAMESPACE();
namespace heartloop::world::HWY_NAMESPACE {

inline Form form(Image&) { return {}; }

inline Recipe recipe(const Image& image) {
  if (!image.bitmap) throw Error("an image needs a bitmap");
  return {{}, image.bitmap->mean()};
}

/// `x` and `y` are whole numbers. Past an edge, the edge carries on.
HWY_INLINE Vec3s texelAt(const Bitmap& bitmap, const Bitmap::Level& level, Floats x, Floats y) {
  const Ints column = nearestInts(clamp(x, 0, float(level.size.width - 1)));
  const Ints row = nearestInts(clamp(y, 0, float(level.size.height - 1)));
  const Ints texel = gather(&bitmap.texels()[level.start], row * level.size.width + column);
  constexpr int bits = Bitmap::texelBits;
  constexpr int most = (1 << bits) - 1;
  const Vec3s roots(toFloats(texel >> 2 * bits), toFloats(texel >> bits & most), toFloats(texel & most));
  return roots * roots * (1.0F / (most * most));
}

/// In texels from the top left. The picture repeats.
HWY_INLINE Vec2s placeIn(const Bitmap::Level& level, Floats u, Floats v) {
  return {fraction(u) * float(level.size.width), (1 - fraction(v)) * float(level.size.height)};
}

HWY_INLINE Vec3s bilinear(const Bitmap& bitmap, const Bitmap::Level& level, const Vec2s& place) {
  const Floats x = floor(place.x - 0.5F);
  const Floats y = floor(place.y - 0.5F);
  const auto row = [&](Floats at) HWY_ATTR {
    return mix(texelAt(bitmap, level, x, at), texelAt(bitmap, level, x + 1, at), saturate(place.x - 0.5F - x));
  };
  return mix(row(y), row(y + 1), saturate(place.y - 0.5F - y));
}

/// A patch, in the picture's u and v.
struct Imprint {
  Vec2s center, across, along;
};

inline Imprint imprintOf(const Image& image, const Patch& patch) {
  Imprint imprint{{0, 0}, {0, 0}, {0, 0}};
  const Surface& surface = patch.surface;
  const Vec3s outward = select(surface.entering, surface.face, -surface.face);
  forEachValue(surface.object, patch.lanes, [&](int index, Mask lanes) HWY_ATTR {
    const Object& object = patch.stage.objects[index];
    const auto keep = [&](Vec2s& kept, Floats u, Floats v) HWY_ATTR {
      assign(lanes, kept.x, u * image.repeat.x);
      assign(lanes, kept.y, v * image.repeat.y);
    };
    const Unwrapped center = unwrap(object, {patch.center, surface.triangle, lanes}, outward);
    const auto measure = [&](Vec2s& kept, const Vec3s& side) HWY_ATTR {
      const Unwrapped end = unwrap(object, {patch.center + side, surface.triangle, lanes}, outward);
      const Floats u = end.u - center.u;
      const Floats v = end.v - center.v;
      center.seam ? keep(kept, u - round(u), v - round(v)) : keep(kept, u, v);
    };
    keep(imprint.center, center.u, center.v);
    if (!patch.filtered) return;
    measure(imprint.across, patch.across);
    measure(imprint.along, patch.along);
  });
  return imprint;
}

inline Vec3s color(const Image& image, const Patch& patch) {
  const Bitmap& bitmap = *image.bitmap;
  const std::vector<Bitmap::Level>& levels = bitmap.levels();
  const Imprint imprint = imprintOf(image, patch);
  const Vec2s& center = imprint.center;
  if (!patch.filtered) {
    const Vec2s place = placeIn(levels.front(), center.x, center.y);
    return texelAt(bitmap, levels.front(), floor(place.x), floor(place.y));
  }

  // A row of samples runs down the imprint's longer side, from the copy whose texels are as wide as the row.
  constexpr float maxSamples = 16;
  const Size size = levels.front().size;
  const auto texels = [&](const Vec2s& side) HWY_ATTR {
    return sqrt(square(side.x * float(size.width)) + square(side.y * float(size.height)));
  };
  const Mask swapped = texels(imprint.across) > texels(imprint.along);
  const Vec2s row{select(swapped, imprint.across.x, imprint.along.x),
                  select(swapped, imprint.across.y, imprint.along.y)};
  const Floats width = max(min(texels(imprint.across), texels(imprint.along)), 1);
  const Floats samples = clamp(ceil(texels(row) / width - 0.2F), 1, maxSamples);
  const Floats depth = clamp(log2(max(width, texels(row) / maxSamples)) - 0.02F, 0, float(levels.size() - 1));

  Vec3s sum(Floats(0));
  for (std::size_t level = 0; any(patch.lanes & (depth > float(level) - 1)); ++level) {
    const Floats weight = select(patch.lanes, saturate(1 - abs(depth - float(level))) / samples, 0);
    for (float sample = 0; any((weight > 0) & (sample < samples)); ++sample) {
      const Floats offset = (sample + 0.5F) / samples - 0.5F;
      const Vec2s place = placeIn(levels[level], center.x + row.x * offset, center.y + row.y * offset);
      sum += bilinear(bitmap, levels[level], place) * select(sample < samples, weight, 0);
    }
  }
  return sum;
}

}  // namespace heartloop::world::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
