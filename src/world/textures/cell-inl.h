/// A patch in a pattern's own units, and ways to filter patterns over it.
#if defined(HEARTLOOP_WORLD_TEXTURES_CELL_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HEARTLOOP_WORLD_TEXTURES_CELL_INL_H
#undef HEARTLOOP_WORLD_TEXTURES_CELL_INL_H
#else
#define HEARTLOOP_WORLD_TEXTURES_CELL_INL_H
#endif

#include "world/pattern.h"
#include "world/textures-inl.h"

HWY_BEFORE_NAMESPACE();
namespace heartloop::world::HWY_NAMESPACE {

struct Cell {
  /// `size` in the space of the patch's material becomes 1.
  HWY_INLINE Cell(const Patch& patch, float size) : lanes(patch.lanes), filtered(patch.filtered) {
    const Affine& map = patch.coat.toTexture;
    nudge = patch.surface.tolerance * (patch.coat.textureScale / size) + 1e-6F;
    center = mapPoint(map, patch.center) * (1 / size) + Vec3s(nudge);
    across = along = Vec3s(Floats(0));
    if (!filtered) return;
    across = mapDirection(map, patch.across) * (1 / size);
    along = mapDirection(map, patch.along) * (1 / size);
  }

  /// One width for patterns that have no direction.
  [[nodiscard]] HWY_INLINE Floats width() const { return widthOf(across, along); }

  Vec3s center, across, along;
  Floats nudge;  ///< Added to `center`. It outweighs rounding, so a surface on a boundary is all in the upper cell.
  Mask lanes;
  bool filtered;
};

/// The mean over `cell` of `pattern(center, widths)`, which gives its own mean over a box along the axes.
/// A long, slanted cell is far smaller than the box round it, so it is taken as a row of short boxes.
template <class Value, class BoxFiltered>
HWY_INLINE Value meanOver(const Cell& cell, BoxFiltered&& pattern) {
  constexpr float maxBoxes = 16;
  const Floats length = largest(abs(cell.along));
  const Floats boxes = select(cell.lanes & (length < 2 * maxBoxes), clamp(ceil(4 * length), 1, maxBoxes), 1);
  if (none(boxes > 1)) return pattern(cell.center, abs(cell.across) + abs(cell.along));

  // A filter that tapers over nearly twice the length lets through far less moiré than one with square ends.
  const Vec3s step = cell.along * (select(boxes > 1, 1 + 0.8F * min(length, 1), 1) / boxes);
  const Vec3s widths = abs(cell.across) + abs(step);
  Value sum(Floats(0));
  Floats total = 0;
  for (float box = 0; any(box < boxes); ++box) {
    const Floats offset = box + 0.5F - boxes * 0.5F;
    const Floats weight = square(max(1 - square(2 * offset / boxes), 0));
    sum += pattern(cell.center + step * offset, widths) * weight;
    total += weight;
  }
  return sum * (1 / total);
}

/// How much contrast to keep in a pattern that repeats every `period`, when one sample stands for `width`.
HWY_INLINE Floats clarity(Floats width, float period) { return saturate(2 - width * (2.5F / period)); }

/// The mean over `width` about x of the wave that is 1 where ⌊x⌋ is even and −1 where it is odd.
HWY_INLINE Floats squareWave(Floats x, Floats width) {
  const Ints boundary = nearestInts(x);
  const Floats ramp = clamp(2 * (x - toFloats(boundary)) / max(width, 1e-20F), -1, 1);
  return fromBits(bitsOf(ramp) ^ boundary << 31) * clarity(width, 2);
}

/// `a` where `share` is 0 and `b` where it is 1.
HWY_INLINE Vec3s blend(const Texture& a, const Texture& b, Floats share, const Patch& patch) {
  return mix(a.pattern() ? colorOver(a, patch) : a.mean(), b.pattern() ? colorOver(b, patch) : b.mean(), share);
}

}  // namespace heartloop::world::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
