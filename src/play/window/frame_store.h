/// The kept frames of one loop at one size, and the choice of which to draw next.
#pragma once

#include <deque>
#include <map>

#include "play/window/kept_frame.h"
#include "play/window/playhead.h"

namespace heartloop {

class FrameStore {
 public:
  static constexpr std::size_t mostBytes = std::size_t{1} << 30;

  /// Once the budget is spent, this many of the newest frames are held besides, until they have been shown.
  static constexpr std::size_t passingFrames = 12;

  /// mostBytes, or an eighth of the machine's memory if that is less.
  [[nodiscard]] static std::size_t defaultBudget();

  explicit FrameStore(std::size_t budget = defaultBudget()) : budget_(budget) {}

  struct Entry {
    double t = 0;
    std::shared_ptr<const KeptFrame> frame;
  };

  [[nodiscard]] bool empty() const { return frames_.empty(); }
  [[nodiscard]] bool has(double t) const { return frames_.contains(t); }

  /// The frame at `t` or else the last before it, round the loop. There must be one.
  [[nodiscard]] Entry latest(double t) const;

  /// What the next frame should share its tiles with. May be null.
  [[nodiscard]] const std::shared_ptr<const KeptFrame>& newest() const { return newest_; }

  void add(double t, std::shared_ptr<const KeptFrame> frame);

  /// Up to `count` moments that are most worth drawing, when together they take `drawTime` and the playhead runs on.
  [[nodiscard]] std::vector<double> mostWanted(const Playhead& playhead, Seconds drawTime, int count);

 private:
  /// The share of the loop between `t` and the nearest frame, among those kept and those `ordered`.
  [[nodiscard]] double distanceToNearest(double t, std::span<const double> ordered) const;

  /// Of `count` frames from `first`, the moment in the widest gap, unless there is no gap.
  [[nodiscard]] std::optional<double> inWidestGap(const Playhead& playhead, int first, int count,
                                                  std::span<const double> ordered) const;

  std::size_t budget_;
  std::size_t bytes_ = 0;
  std::map<double, std::shared_ptr<const KeptFrame>> frames_;
  std::shared_ptr<const KeptFrame> newest_;
  std::deque<double> passing_;
  bool complete_ = false;
};

}  // namespace heartloop
