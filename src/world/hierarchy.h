/// A tree of boxes, which lets a ray skip nearly everything that it does not hit.
#pragma once

#include <heartloop/world/space.h>

#include <span>

namespace heartloop::world {

struct Hierarchy {
  static constexpr int width = 8;
  static constexpr int maxDepth = 18;
  static constexpr int maxLeafSize = 8;

  /// The most children that a search has put off at any time.
  static constexpr int maxWaiting = maxDepth * (width - 1) + 1;

  /// A node's index, or below 0 a leaf: a run of places in `order`.
  struct Child {
    std::int32_t code;

    [[nodiscard]] static Child leaf(int first, int count) { return {~(first * maxLeafSize + count - 1)}; }
    [[nodiscard]] bool isLeaf() const { return code < 0; }
    [[nodiscard]] int first() const { return int(unsigned(~code) / maxLeafSize); }
    [[nodiscard]] int count() const { return int(unsigned(~code) % maxLeafSize) + 1; }
  };

  struct alignas(64) Branch {
    /// The children's least x, y and z, then their greatest. An unused slot has an empty box.
    std::array<std::array<float, width>, 6> planes;
    std::array<Child, width> children;

    /// For each octant of directions, the used slots from farthest to nearest: 8 + slot in each four bits.
    /// An octant has bit 0, 1 or 2 set where it runs towards −x, −y or −z.
    std::array<std::uint32_t, 8> farToNear;
  };

  /// The root is first. There is none if there are no boxes.
  std::vector<Branch> branches;

  /// Which of the boxes each place holds.
  std::vector<std::uint32_t> order;
};

/// `boxes` must be finite. Leaves hold at most `leafSize` of them. The result never depends on the number of threads.
[[nodiscard]] Hierarchy buildHierarchy(std::span<const Bounds> boxes, int leafSize);

}  // namespace heartloop::world
