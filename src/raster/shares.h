/// Work on many meshes, large and small, in even shares for threads.
#pragma once

#include <heartloop/core/error.h>
#include <heartloop/core/parallel.h>

#include <algorithm>
#include <vector>

namespace heartloop::world {

/// The items of several lists, laid end to end and cut into shares. The cuts do not depend on the number of threads.
class Shares {
 public:
  /// Each list starts at a multiple of this, and so does each part of one, which leaves room for whole vectors.
  static constexpr std::size_t grain = 16;

  void addList(std::size_t size) {
    sizes_.push_back(size);
    starts_.push_back(total() + (size + grain - 1) / grain * grain);
  }

  [[nodiscard]] std::size_t startOf(std::size_t list) const { return starts_[list]; }
  [[nodiscard]] std::size_t total() const { return starts_.back(); }
  [[nodiscard]] int count() const { return int((total() + shareSize - 1) / shareSize); }

  /// Calls `work(share, list, first, end)` for each part of a list. One share's calls come in order, on one thread.
  template <class Work>
  void forEachPart(const std::stop_token& stop, const Work& work) const {
    parallelFor(count(), [&](int share) {
      throwIfStopped(stop);
      const std::size_t from = share * shareSize;
      const std::size_t to = std::min(from + shareSize, total());
      for (auto list = std::ranges::upper_bound(starts_, from) - starts_.begin() - 1; starts_[list] < to; ++list) {
        const std::size_t start = starts_[list];
        work(share, int(list), int(std::max(from, start) - start), int(std::min(to - start, sizes_[list])));
      }
    });
  }

 private:
  static constexpr std::size_t shareSize = 256 * grain;

  std::vector<std::size_t> starts_{0};
  std::vector<std::size_t> sizes_;
};

}  // namespace heartloop::world
