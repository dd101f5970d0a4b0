/// The lines on surfaces in the mixed style, and the grid of a plane.
#if defined(HEARTLOOP_RASTER_INK_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HEARTLOOP_RASTER_INK_INL_H
#undef HEARTLOOP_RASTER_INK_INL_H
#else
#define HEARTLOOP_RASTER_INK_INL_H
#endif

#include "raster/fragments-inl.h"

HWY_BEFORE_NAMESPACE();
namespace heartloop::world::HWY_NAMESPACE {

/// The share of a sample that a line covers, whose middle is `distance` samples away.
HWY_INLINE Floats lineCover(const Screen& screen, Floats distance) {
  return saturate(screen.lineWidth / 2 + 0.5F - distance);
}

/// A plane has a line at each whole x and z. They fade before they crowd into moiré.
HWY_INLINE Floats gridInk(const Screen& screen, const Piece& plane, const Vec2s& samples) {
  const auto pointAt = [&](float right, float down) HWY_ATTR {
    return Fragments::onPlane(plane, sightAt(screen, {samples.x + right, samples.y + down}).rays);
  };
  const Vec3s point = pointAt(0, 0);
  const Vec3s across = pointAt(1, 0) - point;
  const Vec3s down = pointAt(0, 1) - point;
  const Floats paceX = sqrt(square(across.x) + square(down.x));
  const Floats paceZ = sqrt(square(across.z) + square(down.z));
  const Floats distance = min(abs(point.x - round(point.x)) / paceX, abs(point.z - round(point.z)) / paceZ);
  return lineCover(screen, distance) * smoothstep(1.2F - max(paceX, paceZ) * (4 * screen.lineWidth));
}

/// How much of each sample lines cover. They belong to their surface, so whatever hides it hides them.
inline HWY_NOINLINE HWY_FLATTEN Floats inkOn(const Screen& screen, const Fragments& fragments) {
  Ints shown = 0;
  Ints joints = 0;
  fragments.forEachRun([&](const Fragments::Run& run) HWY_ATTR {
    if (!run.piece->wires) return;
    const WireBits bits = run.piece->wires[run.facet->triangle];
    assign(run.lanes, shown, int(bits.shown));
    assign(run.lanes, joints, int(bits.joints));
  });
  // Joints keep a line whole where it passes the tips of slivers.
  const auto distanceTo = [&](int bit, const Vec3s& from, const Vec3s& to) HWY_ATTR {
    const Vec3s line = cross(from, to);
    return min(select(equal(shown & bit, 0), infinity, abs(line.z) / sqrt(square(line.x) + square(line.y))),
               select(equal(joints & bit, 0), infinity, sqrt(square(from.x) + square(from.y)) / abs(from.z)));
  };
  const auto [a, b, c] = fragments.seenCorners();
  const Floats edges = lineCover(screen, min(min(distanceTo(1, a, b), distanceTo(2, b, c)), distanceTo(4, c, a)));

  Floats ink = 0;
  fragments.forEachPiece([&](const Piece& piece, Mask lanes) HWY_ATTR {
    if (piece.style == Style::shaded) return;
    assign(lanes, ink, piece.endless ? gridInk(screen, piece, fragments.samples) : edges);
  });
  return ink;
}

/// `color` under a line. Lines are dark, but for those on a surface that is itself nearly black.
HWY_INLINE Vec3s inked(const Vec3s& color, const Vec3s& surfaceColor, Floats ink) {
  return mix(color, select(largest(surfaceColor) > 0.04F, saturate(color) * 0.04F, Vec3(0.4F)), ink);
}

}  // namespace heartloop::world::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
