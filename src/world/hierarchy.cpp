#include "world/hierarchy.h"

#include <heartloop/core/parallel.h>

#include <numeric>

namespace heartloop::world {
namespace {

using Branch = Hierarchy::Branch;

/// Bounds in two registers: building is mostly a matter of joining them.
struct WideBounds {
  using Corner [[gnu::vector_size(16)]] = float;

  Corner min = Corner{} + infinity;
  Corner max = Corner{} - infinity;

  void add(const WideBounds& other) {
    min = min < other.min ? min : other.min;
    max = max > other.max ? max : other.max;
  }
  [[nodiscard]] Corner center() const { return (min + max) * 0.5F; }

  /// The chance that a ray meets a box is in proportion to this.
  [[nodiscard]] float area() const {
    const Corner size = max - min;
    return size[0] * size[1] + size[1] * size[2] + size[2] * size[0];
  }
};

/// Some neighbouring places.
struct Run {
  int first = 0;
  int count = 0;
  WideBounds bounds = {};
  WideBounds centers = {};
};

class HierarchyBuilder {
 public:
  HierarchyBuilder(std::span<const Bounds> boxes, std::span<std::uint32_t> order, int leafSize)
      : order_(order), leafSize_(leafSize) {
    boxes_.reserve(boxes.size());
    for (const auto& [min, max] : boxes) {
      boxes_.push_back({WideBounds::Corner{min.x, min.y, min.z}, WideBounds::Corner{max.x, max.y, max.z}});
    }
  }

  [[nodiscard]] Run measured(int first, int count) const {
    Run run{first, count};
    for (const WideBounds& box : std::span(boxes_).subspan(first, count)) {
      run.bounds.add(box);
      run.centers.add({box.center(), box.center()});
    }
    return run;
  }

  /// Appends the branch for `run`, and then those below it.
  void grow(const Run& run, int depth, std::vector<Branch>& branches) {
    std::array<Run, Hierarchy::width> parts{run};
    const int count = divide(parts, depth >= halvingDepth);
    const std::size_t self = branches.size();
    branches.push_back(branchOver(parts, count));

    std::array<std::vector<Branch>, Hierarchy::width> grown;
    const bool threaded = run.count > worthThreads;
    if (threaded) {
      parallelFor(count, [&](int slot) {
        if (parts[slot].count > leafSize_) grow(parts[slot], depth + 1, grown[slot]);
      });
    }
    for (int slot = 0; slot < count; ++slot) {
      if (parts[slot].count <= leafSize_) continue;
      branches[self].children[slot] = {int(branches.size())};
      threaded ? graft(grown[slot], branches) : grow(parts[slot], depth + 1, branches);
    }
  }

 private:
  static constexpr int binCount = 16;
  static constexpr int worthThreads = 4096;

  /// From here down runs are halved, which reaches the leaves of 2²⁷ boxes within Hierarchy::maxDepth.
  static constexpr int halvingDepth = Hierarchy::maxDepth - 10;

  /// Splits the part that rays are likeliest to meet, until the slots are full. Returns how many are used.
  int divide(std::array<Run, Hierarchy::width>& parts, bool halving) {
    // Most branches are at the bottom, so what can fill one there is left whole.
    const int fillsBranch = Hierarchy::width * (leafSize_ + 1) / 2;
    const int enough = parts.front().count > fillsBranch ? fillsBranch : leafSize_;
    const auto urgency = [&](const Run& run) {
      return run.count <= enough ? -1 : halving ? float(run.count) : run.bounds.area();
    };
    int count = 1;
    for (; count < Hierarchy::width; ++count) {
      Run& run = *std::ranges::max_element(parts.begin(), parts.begin() + count, {}, urgency);
      if (run.count <= enough) break;
      const int left = halving || run.count == 2 ? run.count / 2 : partition(run);
      parts[count] = measured(run.first + left, run.count - left);
      run = measured(run.first, left);
    }
    return count;
  }

  /// A way to split a run: its boxes fall into bins along an axis, and those before `bin` go left.
  struct Cut {
    int axis = 0;
    float least = 0;
    float scale = 0;
    int bin = 0;
    float cost = infinity;  ///< The sum of area × count over the two sides.

    [[nodiscard]] int binOf(const WideBounds& box) const {
      return int(((box.min[axis] + box.max[axis]) * 0.5F - least) * scale);
    }
  };

  /// Its `bin` is 0 if the boxes cannot be told apart along `axis`.
  [[nodiscard]] Cut cheapestCut(const Run& run, int axis) const {
    Cut cut{axis, run.centers.min[axis], (binCount - 0.01F) / (run.centers.max[axis] - run.centers.min[axis])};
    if (!(cut.scale > 0 && cut.scale < infinity)) return cut;

    std::array<WideBounds, binCount> bins;
    std::array<int, binCount> counts{};
    for (const WideBounds& box : std::span(boxes_).subspan(run.first, run.count)) {
      const int bin = cut.binOf(box);
      bins[bin].add(box);
      ++counts[bin];
    }

    // The first and the last bin are never empty, so neither is a side.
    std::array<float, binCount> costs{};
    WideBounds left;
    WideBounds right;
    for (int bin = 1, leftCount = 0, rightCount = 0; bin < binCount; ++bin) {
      left.add(bins[bin - 1]);
      right.add(bins[binCount - bin]);
      costs[bin] += left.area() * float(leftCount += counts[bin - 1]);
      costs[binCount - bin] += right.area() * float(rightCount += counts[binCount - bin]);
    }
    cut.bin = int(std::min_element(costs.begin() + 1, costs.end()) - costs.begin());
    cut.cost = costs[cut.bin];
    return cut;
  }

  /// Reorders `run` into the two sides that cost least, and returns the size of the first.
  int partition(const Run& run) {
    const std::array cuts{cheapestCut(run, 0), cheapestCut(run, 1), cheapestCut(run, 2)};
    const Cut cut = *std::ranges::min_element(cuts, {}, &Cut::cost);
    if (cut.bin == 0) return run.count / 2;

    // Swapping every time is quicker than a branch that cannot be predicted.
    int middle = run.first;
    for (int place = run.first; place < run.first + run.count; ++place) {
      const bool goesLeft = cut.binOf(boxes_[place]) < cut.bin;
      std::swap(boxes_[place], boxes_[middle]);
      std::swap(order_[place], order_[middle]);
      middle += int(goesLeft);
    }
    return middle - run.first;
  }

  /// With every child a leaf, for now.
  [[nodiscard]] Branch branchOver(const std::array<Run, Hierarchy::width>& parts, int count) const {
    Branch branch{};
    for (int slot = 0; slot < Hierarchy::width; ++slot) {
      for (int axis = 0; axis < 3; ++axis) {
        branch.planes[axis][slot] = parts[slot].bounds.min[axis];
        branch.planes[axis + 3][slot] = parts[slot].bounds.max[axis];
      }
      branch.children[slot] = Hierarchy::Child::leaf(parts[slot].first, std::clamp(parts[slot].count, 1, leafSize_));
    }
    for (int octant = 0; octant < 4; ++octant) {
      std::array<float, Hierarchy::width> depths{};
      for (int slot = 0; slot < count; ++slot) {
        const WideBounds::Corner center = parts[slot].bounds.center();
        depths[slot] = (octant & 1 ? -center[0] : center[0]) + (octant & 2 ? -center[1] : center[1]) + center[2];
      }
      for (int slot = 0; slot < count; ++slot) {
        int farther = 0;
        for (int other = 0; other < count; ++other) {
          farther += int(other < slot ? depths[other] >= depths[slot] : depths[other] > depths[slot]);
        }
        branch.farToNear[octant] |= (Hierarchy::width + unsigned(slot)) << 4 * farther;
        branch.farToNear[7 - octant] |= (Hierarchy::width + unsigned(slot)) << 4 * (count - 1 - farther);
      }
    }
    return branch;
  }

  static void graft(const std::vector<Branch>& limb, std::vector<Branch>& branches) {
    const int start = int(branches.size());
    for (Branch branch : limb) {
      for (Hierarchy::Child& child : branch.children) child.code += child.isLeaf() ? 0 : start;
      branches.push_back(branch);
    }
  }

  std::vector<WideBounds> boxes_;  ///< By place, as `order_` is.
  std::span<std::uint32_t> order_;
  int leafSize_;
};

}  // namespace

Hierarchy buildHierarchy(std::span<const Bounds> boxes, int leafSize) {
  Hierarchy hierarchy;
  if (boxes.empty()) return hierarchy;
  hierarchy.order.resize(boxes.size());
  std::iota(hierarchy.order.begin(), hierarchy.order.end(), 0);
  HierarchyBuilder builder(boxes, hierarchy.order, leafSize);
  builder.grow(builder.measured(0, int(boxes.size())), 0, hierarchy.branches);
  return hierarchy;
}

}  // namespace heartloop::world
