/// The seam between shapes and their users. A shape only tells a Probe where rays cross it, and so one routine for
/// each shape serves sight, shadows and solids.
#if defined(HEARTLOOP_WORLD_PROBE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HEARTLOOP_WORLD_PROBE_INL_H
#undef HEARTLOOP_WORLD_PROBE_INL_H
#else
#define HEARTLOOP_WORLD_PROBE_INL_H
#endif

#include "world/crossings.h"
#include "world/rays-inl.h"
#include "world/stage.h"

HWY_BEFORE_NAMESPACE();
namespace heartloop::world::HWY_NAMESPACE {

static_assert(laneCount <= maxLanes);

/// Rays end here. What is solid for ever, as a plane is, has a last crossing beyond it.
inline constexpr float horizon = 1e30F;

/// The `far` of a lane that takes no part.
inline constexpr float retired = -1;

struct Probe {
  enum class Goal {
    nearest,  ///< Finds `object`, `triangle` and `distance`, and keeps `far` just beyond them.
    light,    ///< Multiplies `light` by each surface's transmit. An opaque one retires the lane.
    all,      ///< Adds to `crossings`.
  };

  HWY_INLINE Probe(Goal goal, const Stage& stage, Floats far) : far(far), goal(goal), stage(stage) {}

  /// Whether the object `index` is worth offering.
  [[nodiscard]] HWY_INLINE bool heeds(int index) const { return goal != Goal::light || stage.objects[index].shadows; }

  /// Says that `lanes` cross the object `current` at `t`. Only those from 0 to `far` count.
  HWY_INLINE void offer(Mask lanes, Floats t, int crossedTriangle = 0) {
    lanes &= (t > 0) & (t < far);
    if (goal == Goal::nearest) {
      settle(lanes, t, crossedTriangle);
    } else if (any(lanes)) {
      goal == Goal::light ? dim(lanes, crossedTriangle) : record(select(lanes, t, retired), crossedTriangle);
    }
  }

  HWY_INLINE void offer(Mask lanes, const Span& span) {
    if (needsOnlyOne()) {
      const Floats t = select(span.enter > 0, span.enter, span.exit);
      return settle(lanes & (t > 0) & (t < far), t, 0);
    }
    offer(lanes, span.enter);
    offer(lanes, span.exit);
  }

  /// Whether one crossing of the object `current` is all that a lane needs.
  [[nodiscard]] HWY_INLINE bool needsOnlyOne() const {
    return goal == Goal::nearest || (goal == Goal::light && stage.objects[current].opaque);
  }

  /// Gives that one crossing, which must lie from 0 to `far`.
  HWY_INLINE void settle(Mask lanes, Floats t, Ints crossedTriangle) {
    if (goal == Goal::light) return assign(lanes, far, retired);
    const Floats rank = t + (t + scale) * stage.objects[current].deference;
    lanes &= rank < far;
    assign(lanes, far, rank);
    assign(lanes, distance, t);
    assign(lanes, object, current);
    assign(lanes, triangle, crossedTriangle);
  }

  /// For rays that start `height` above a plane with solid below, and rise by `climb` for each unit of t.
  HWY_INLINE void offerPlane(Mask lanes, Floats height, Floats climb) {
    const Mask approaching = lanes & ((height > 0) ^ (climb > 0));
    if (any(approaching)) offer(approaching, -height / climb);
    if (goal == Goal::all) offer(lanes & ((climb < 0) | (equal(climb, 0) & (height < 0))), 2 * horizon);
  }

  Floats far, distance;
  Floats scale;  ///< How far the rays start from (0, 0, 0), on which their rounding depends.
  Ints object, triangle;
  Vec3s light;
  const Goal goal;
  int current;
  const Stage& stage;
  Crossings* crossings;

 private:
  HWY_INLINE void dim(Mask lanes, int crossedTriangle) {
    const Vec3& transmit = stage.coats[stage.objects[current].coatOf(crossedTriangle)].material->transmit;
    if (transmit.x + transmit.y + transmit.z == 0) {
      assign(lanes, far, retired);
    } else {
      assign(lanes, light, light * transmit);
    }
  }

  HWY_NOINLINE void record(const Floats& t, int crossedTriangle) const {
    Crossing& crossing = crossings->emplace_back();
    t.store(crossing.t.data());
    crossing.object = current;
    crossing.triangle = crossedTriangle;
  }
};

}  // namespace heartloop::world::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
