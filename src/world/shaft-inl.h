/// One shape that holds a whole bundle of rays. It asks about many boxes at once, and what it misses, they all miss.
#if defined(HEARTLOOP_WORLD_SHAFT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HEARTLOOP_WORLD_SHAFT_INL_H
#undef HEARTLOOP_WORLD_SHAFT_INL_H
#else
#define HEARTLOOP_WORLD_SHAFT_INL_H
#endif

#include "world/hierarchy.h"
#include "world/rays-inl.h"

HWY_BEFORE_NAMESPACE();
namespace heartloop::world::HWY_NAMESPACE {

/// One ray that stands for a packet, with the same value in every lane.
struct Bundle {
  /// `blur` is how much farther than the packet's own rays the bundle's may stray, for each unit of t.
  HWY_INLINE Bundle(const Rays& rays, Mask lanes, Floats blur = 0)
      : lead{spreadLane(rays.origin, firstOf(lanes)), spreadLane(rays.direction, firstOf(lanes))},
        width(longest(rays.origin - lead.origin, lanes)),
        spread(longest(rays.direction - lead.direction, lanes) + blur + 1e-5F) {}

  Rays lead;
  Floats width, spread;  ///< At t, no ray is farther from the lead than width + t × spread.

 private:
  HWY_INLINE static Floats longest(const Vec3s& offsets, Mask lanes) {
    const Floats squared = largestLane(select(lanes, dot(offsets, offsets), 0)) + 1e-30F;
    return 1.001F * squared * roughInverseSqrt(squared);
  }
};

/// A box that slides along a bundle and grows as it goes.
class Shaft {
 public:
  /// In the space that `map` leads to.
  HWY_INLINE Shaft(const Bundle& bundle, Floats far, const Affine& map = {}) : far_(far) {
    const Rays lead = mapRays(map, bundle.lead);
    const Vec3s growth = glm::sqrt(map.xAxis * map.xAxis + map.yAxis * map.yAxis + map.zAxis * map.zAxis);
    const Vec3s width = growth * bundle.width + Vec3s(roundingAlong(lead, 0));
    low_ = {lead.origin - width, paceOf({{}, lead.direction - growth * bundle.spread})};
    high_ = {lead.origin + width, paceOf({{}, lead.direction + growth * bundle.spread})};
  }

  /// Each lane holds a box of its own.
  [[nodiscard]] HWY_INLINE Mask meets(const Vec3s& least, const Vec3s& most) const {
    Span span{0, far_};
    const auto narrow = [&](Floats t, Mask opens) HWY_ATTR {
      span = {select(opens, max(span.enter, t), span.enter), select(opens, span.exit, min(span.exit, t))};
    };
    // Along each axis, the high corner must have come up to the box, and the low corner must not have passed it.
    const Vec3s reaches = (least - high_.start) * high_.pace;
    const Vec3s passes = (most - low_.start) * low_.pace;
    narrow(reaches.x, high_.pace.x > 0);
    narrow(reaches.y, high_.pace.y > 0);
    narrow(reaches.z, high_.pace.z > 0);
    narrow(passes.x, low_.pace.x < 0);
    narrow(passes.y, low_.pace.y < 0);
    narrow(passes.z, low_.pace.z < 0);
    return span.exists();
  }

  /// Whether it meets a leaf of `hierarchy` for which `matters(leaf)`.
  template <class Matters>
  [[nodiscard]] HWY_INLINE bool meetsAny(const Hierarchy& hierarchy, Matters&& matters) const {
    std::array<Hierarchy::Child, Hierarchy::maxWaiting> waiting;
    waiting[0] = {0};
    for (int top = 1; top > 0;) {
      const Hierarchy::Child child = waiting[--top];
      if (child.isLeaf()) {
        if (matters(child)) return true;
        continue;
      }
      const Hierarchy::Branch& branch = hierarchy.branches[child.code];
      for (std::uint64_t slots = slotsMet(branch); slots != 0; slots &= slots - 1) {
        waiting[top++] = branch.children[std::countr_zero(slots)];
      }
    }
    return false;
  }

 private:
  struct Corner {
    Vec3s start, pace;
  };

  [[nodiscard]] HWY_INLINE std::uint64_t slotsMet(const Hierarchy::Branch& branch) const {
    std::uint64_t slots = 0;
    for (int first = 0; first < Hierarchy::width; first += laneCount) {
      // Spare lanes read on into the rest of the branch.
      const auto planes = [&](int side) HWY_ATTR { return Floats::load(&branch.planes[side][first]); };
      const Mask used = firstLanes(Hierarchy::width) & (planes(0) <= planes(3));
      slots |= bitsOf(used & meets({planes(0), planes(1), planes(2)}, {planes(3), planes(4), planes(5)})) << first;
    }
    return slots;
  }

  Corner low_, high_;
  Floats far_;
};

}  // namespace heartloop::world::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
