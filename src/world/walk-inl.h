/// Taking a packet of rays through a Hierarchy.
#if defined(HEARTLOOP_WORLD_WALK_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HEARTLOOP_WORLD_WALK_INL_H
#undef HEARTLOOP_WORLD_WALK_INL_H
#else
#define HEARTLOOP_WORLD_WALK_INL_H
#endif

#include "world/hierarchy.h"
#include "world/rays-inl.h"

HWY_BEFORE_NAMESPACE();
namespace heartloop::world::HWY_NAMESPACE {

/// Rays that all head into one octant, so that they meet the same side of every box first.
class Beam {
 public:
  HWY_INLINE Beam(const Vec3s& origin, const Vec3s& pace, int octant) : pace_(pace) {
    for (int axis = 0; axis < 3; ++axis) {
      const bool backward = (octant >> axis & 1) != 0;
      nearPlane_[axis] = backward ? axis + 3 : axis;
      farPlane_[axis] = backward ? axis : axis + 3;
    }
    // Boxes grow by more than rounding can take away, so nothing slips between two of them.
    const Vec3s margin = abs(pace) * (largest(abs(origin)) * 4e-7F);
    enterBias_ = -(origin * pace) - margin;
    exitBias_ = margin - origin * pace;
  }

  /// Cut to the stretch from 0 to `far`.
  [[nodiscard]] HWY_INLINE Span through(const Hierarchy::Branch& branch, unsigned slot, Floats far) const {
    const Vec3s enter = planesOf(branch, nearPlane_, slot) * pace_ + enterBias_;
    const Vec3s exit = planesOf(branch, farPlane_, slot) * pace_ + exitBias_;
    // Comparing the bits is quicker, and misorders only negative numbers, any of which will do here.
    return {fromBits(max(max(bitsOf(enter.x), bitsOf(enter.y)), max(bitsOf(enter.z), 0))),
            fromBits(min(min(bitsOf(exit.x), bitsOf(exit.y)), min(bitsOf(exit.z), bitsOf(far))))};
  }

 private:
  HWY_INLINE static Vec3s planesOf(const Hierarchy::Branch& branch, const std::array<int, 3>& side, unsigned slot) {
    return {branch.planes[side[0]][slot], branch.planes[side[1]][slot], branch.planes[side[2]][slot]};
  }

  Vec3s pace_, enterBias_, exitBias_;
  std::array<int, 3> nearPlane_, farPlane_;
};

/// Asks the cache for a branch, or for as much of a leaf's `items`. Which it is cannot be predicted, so this looks it
/// up.
template <class Item>
HWY_INLINE void fetchAhead(const Hierarchy& hierarchy, const Item* items, Hierarchy::Child child) {
  constexpr std::size_t cacheLine = 64;
  const std::array<const void*, 2> lists{hierarchy.branches.data(), items};
  const std::array offsets{child.code * sizeof(Hierarchy::Branch), child.first() * sizeof(Item)};
  const char* start = static_cast<const char*>(lists[child.isLeaf()]) + offsets[child.isLeaf()];
#pragma GCC unroll 4
  for (std::size_t line = 0; line < sizeof(Hierarchy::Branch); line += cacheLine) __builtin_prefetch(start + line);
}

/// Calls `visit(leaf, lanes)` for each leaf that those lanes meet from 0 to `far`, roughly nearest first.
/// `visit` may lower `far`. A lane whose `far` is negative takes no part. `items` are what `visit` will read, by place.
template <class Item, class Visit>
HWY_INLINE void walk(const Hierarchy& hierarchy, const Item* items, const Vec3s& origin, const Vec3s& pace,
                     const Floats& far, Visit&& visit) {
  if (hierarchy.branches.empty()) return;
  const Ints octants = (bitsOf(pace.x) >> 31 & 1) | (bitsOf(pace.y) >> 31 & 2) | (bitsOf(pace.z) >> 31 & 4);
  forEachValue(octants, far >= 0, [&](int octant, Mask lanes) HWY_ATTR {
    const Beam beam(origin, pace, octant);
    std::array<Hierarchy::Child, Hierarchy::maxWaiting> waiting;
    Floats entries[Hierarchy::maxWaiting];  // Where each lane enters the box of what is waiting.
    waiting[0] = {0};
    entries[0] = select(lanes, 0.0F, Floats(std::numeric_limits<float>::quiet_NaN()));

    for (int top = 1; top > 0;) {
      const Hierarchy::Child child = waiting[--top];
      const Mask inside = entries[top] <= far;
      fetchAhead(hierarchy, items, waiting[std::max(top - 1, 0)]);
      if (none(inside)) continue;
      if (child.isLeaf()) {
        visit(child, inside);
        continue;
      }
      const Hierarchy::Branch& branch = hierarchy.branches[child.code];
      const Floats reach = select(inside, far, -1.0F);
      for (std::uint32_t slots = branch.farToNear[octant]; slots != 0; slots >>= 4) {
        const Span span = beam.through(branch, slots & 7, reach);
        waiting[top] = branch.children[slots & 7];
        entries[top] = select(span.exists(), span.enter, Floats(std::numeric_limits<float>::quiet_NaN()));
        top += int(any(span.exists()));
      }
      fetchAhead(hierarchy, items, waiting[std::max(top - 1, 0)]);
    }
  });
}

}  // namespace heartloop::world::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
