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

/// The squares of what `texels` hold, which are yet to be multiplied by texelUnit.
HWY_INLINE Vec3s unpacked(Ints texels) {
  constexpr int bits = Bitmap::texelBits;
  const Vec3s roots(toFloats(texels >> 2 * bits), toFloats(texels >> bits & Bitmap::texelMax),
                    toFloats(texels & Bitmap::texelMax));
  return roots * roots;
}

inline constexpr float texelUnit = 1.0F / (Bitmap::texelMax * Bitmap::texelMax);

/// In texels from the top left. The picture repeats.
HWY_INLINE Vec2s placeIn(const Bitmap::Level& level, Floats u, Floats v) {
  return {fraction(u) * float(level.size.width), (1 - fraction(v)) * float(level.size.height)};
}

/// Past an edge, the edge carries on.
HWY_INLINE Vec2s keptInside(const Bitmap::Level& level, Floats x, Floats y) {
  return {clamp(x, 0, float(level.size.width - 1)), clamp(y, 0, float(level.size.height - 1))};
}

/// Of the texel at a place that is inside.
HWY_INLINE Ints indexIn(const Bitmap::Level& level, const Vec2s& place) {
  return nearestSmallInts(floor(place.y)) * level.size.width + nearestSmallInts(floor(place.x)) + level.start;
}

HWY_INLINE Vec3s nearest(const Bitmap& bitmap, const Bitmap::Level& level, const Vec2s& place) {
  return unpacked(gather(bitmap.texels().data(), indexIn(level, keptInside(level, place.x, place.y))));
}

HWY_INLINE Vec3s bilinear(const Bitmap& bitmap, const Bitmap::Level& level, const Vec2s& place) {
  const Vec2s corner = keptInside(level, place.x - 0.5F, place.y - 0.5F);
  const Vec2s share{fraction(corner.x), fraction(corner.y)};
  const Ints upper = indexIn(level, corner);
  const auto [a, b] = gatherPairs(bitmap.texels().data(), upper);
  const auto [c, d] = gatherPairs(bitmap.texels().data(), select(share.y > 0, upper + level.size.width, upper));
  return mix(mix(unpacked(a), unpacked(b), share.x), mix(unpacked(c), unpacked(d), share.x), share.y);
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
    const Unwrapped center = unwrap({object, patch.center, surface.triangle, lanes}, outward);
    const auto measure = [&](Vec2s& kept, const Vec3s& side) HWY_ATTR {
      const Unwrapped end = unwrap({object, patch.center + side, surface.triangle, lanes}, outward);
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

HWY_FLATTEN inline Vec3s color(const Image& image, const Patch& patch) {
  const Bitmap& bitmap = *image.bitmap;
  const std::vector<Bitmap::Level>& levels = bitmap.levels();
  const Imprint imprint = imprintOf(image, patch);
  const Vec2s& center = imprint.center;
  if (!patch.filtered) return nearest(bitmap, levels.front(), placeIn(levels.front(), center.x, center.y)) * texelUnit;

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
  const Floats length = texels(row);
  const Floats depth = clamp(log2(max(width, length / maxSamples)), 0, float(levels.size() - 1));

  Vec3s sum(Floats(0));
  float texelSide = 1;
  for (std::size_t level = 0; any(patch.lanes & (depth > float(level) - 1)); ++level, texelSide *= 2) {
    // Two copies blend over the middle half of the way between them, so half of a picture reads only one.
    const Floats share = select(patch.lanes, saturate(1.5F - 2 * abs(depth - float(level))), 0);
    if (none(share > 0)) continue;
    const Floats samples = clamp(ceil(length / max(width, texelSide) - 0.2F), 1, maxSamples);
    const Floats step = 1 / samples;
    for (float sample = 0; any((share > 0) & (sample < samples)); ++sample) {
      const Floats offset = (sample + 0.5F) * step - 0.5F;
      const Vec2s place = placeIn(levels[level], center.x + row.x * offset, center.y + row.y * offset);
      sum += bilinear(bitmap, levels[level], place) * select(sample < samples, share * step, 0);
    }
  }
  return sum * texelUnit;
}

}  // namespace heartloop::world::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
