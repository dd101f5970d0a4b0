/// Random numbers that depend on the pixel alone, so that what stands still in a loop does not crawl.
#if defined(HEARTLOOP_TRACE_DICE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HEARTLOOP_TRACE_DICE_INL_H
#undef HEARTLOOP_TRACE_DICE_INL_H
#else
#define HEARTLOOP_TRACE_DICE_INL_H
#endif

#include "world/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace heartloop::world::HWY_NAMESPACE {

/// Two numbers from 0 to 1 for each lane. Neighbouring pixels get very different ones, which makes the grain fine.
struct Dice {
  Floats turn, lift;

  /// `x` and `y` count pixels.
  HWY_INLINE static Dice at(Floats x, Floats y) {
    return {fraction(x * 0.7548777F + y * 0.5698403F), fraction(x * 0.4142136F + y * 0.2360680F)};
  }

  /// Other numbers, which fill the gaps that the rolls before `count` left.
  [[nodiscard]] HWY_INLINE Dice rolled(Floats count) const {
    return {fraction(turn + count * 0.5698403F), fraction(lift + count * 0.7548777F)};
  }

  /// One of `count` points that cover the unit disc evenly, as a sunflower's seeds do. Each lies in the same quarter
  /// in every lane, which keeps a packet's rays together. It may lie anywhere in it, so every fourth also covers the
  /// disc.
  [[nodiscard]] HWY_INLINE Vec2s onDisc(int index, int count) const {
    const int inSector = std::max(count / 4, 1);
    const Floats seed = float(index - index % inSector) + inSector * fraction(turn + float(index) / float(inSector));
    const Floats turns = seed / float(count);
    const Floats radius = sqrt(abs(2 * fraction(lift + floor(seed) * 0.381966F) - 1));
    return {radius * cosOfTurns(turns), radius * sinOfTurns(turns)};
  }
};

/// What would dip under `face` bounces off it.
HWY_INLINE Vec3s keptAbove(const Vec3s& face, const Vec3s& way) { return way - face * (2 * min(dot(way, face), 0)); }

/// `way`, a unit vector, turned aside towards `point` × `spread`, and kept above `face`.
HWY_INLINE Vec3s strayed(const Vec3s& way, const Tangents& tangents, const Vec2s& point, Floats spread,
                         const Vec3s& face) {
  return keptAbove(face, normalize(way + (tangents.u * point.x + tangents.v * point.y) * spread));
}

/// The mean of `sample(index)` for `count` indices. A quarter of them scout ahead, and where they agree to within
/// `tolerance` in all `lanes` they stand for the rest.
template <class Sample>
HWY_INLINE Vec3s scoutedMean(int count, Mask lanes, Floats tolerance, Sample&& sample) {
  const int stride = count >= 8 ? 4 : 1;
  Vec3s sum(Floats(0));
  Vec3s first(Floats(0));
  Mask differs = everyLane(false);
  int taken = 0;
  for (int offset = 0; offset < stride && (taken == 0 || any(lanes & differs)); ++offset) {
    for (int index = offset; index < count; index += stride) {
      const Vec3s value = sample(index);
      if (taken++ == 0) first = value;
      differs |= largest(abs(value - first)) > tolerance;
      sum += value;
    }
  }
  return sum * (1 / float(taken));
}

}  // namespace heartloop::world::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
