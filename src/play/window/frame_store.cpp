#include "play/window/frame_store.h"

#include <unistd.h>

#include <cmath>

namespace heartloop {

std::size_t FrameStore::defaultBudget() {
  return std::min(mostBytes, std::size_t(sysconf(_SC_PHYS_PAGES)) / 8 * sysconf(_SC_PAGESIZE));
}

FrameStore::Entry FrameStore::latest(double t) const {
  const auto after = frames_.upper_bound(t);
  const auto& [moment, frame] = *std::prev(after == frames_.begin() ? frames_.end() : after);
  return {moment, frame};
}

void FrameStore::add(double t, std::shared_ptr<const KeptFrame> frame) {
  if (passing_.empty() && bytes_ + frame->bytes() <= budget_) {
    bytes_ += frame->bytes();
    newest_ = frame;
  } else {
    passing_.push_back(t);
  }
  frames_[t] = std::move(frame);
  if (passing_.size() > passingFrames) {
    frames_.erase(passing_.front());
    passing_.pop_front();
    complete_ = false;
  }
}

double FrameStore::distanceToNearest(double t, std::span<const double> ordered) const {
  double nearest = 1;
  const auto consider = [&](double other) { nearest = std::min(nearest, std::abs(std::remainder(other - t, 1))); };
  std::ranges::for_each(ordered, consider);
  if (empty()) return nearest;
  const auto after = frames_.lower_bound(t);
  consider((after == frames_.end() ? frames_.begin() : after)->first);
  consider(latest(t).t);
  return nearest;
}

std::optional<double> FrameStore::inWidestGap(const Playhead& playhead, int first, int count,
                                              std::span<const double> ordered) const {
  std::optional<double> wanted;
  double widest = 0;
  for (int frame = first; frame < first + count; ++frame) {
    const double gap = distanceToNearest(playhead.momentOf(frame), ordered);
    if (gap <= widest) continue;
    widest = gap;
    wanted = playhead.momentOf(frame);
  }
  return wanted;
}

std::vector<double> FrameStore::mostWanted(const Playhead& playhead, Seconds drawTime, int count) {
  if (complete_) return {};
  // Of the frames that can be ready just in time, take those in the widest gaps. So the first lap shows as many
  // frames as can be drawn, evenly spaced, and each lap after it fills in between them.
  const int lap = playhead.frameCount();
  const int passed = int(std::min(std::ceil(drawTime / playhead.frameTime()), double(lap)));
  const int first = playhead.frame() + passed + 1;
  std::vector<double> wanted;
  while (std::ssize(wanted) < count) {
    const std::optional<double> t = inWidestGap(playhead, first, passed + 1, wanted);
    if (!t) break;
    wanted.push_back(*t);
  }
  if (!passing_.empty()) return wanted;

  // There is room, so work ahead.
  for (int frame = first; frame < first + lap && std::ssize(wanted) < count; ++frame) {
    const double t = playhead.momentOf(frame);
    if (!has(t) && std::ranges::count(wanted, t) == 0) wanted.push_back(t);
  }
  complete_ = wanted.empty();
  return wanted;
}

}  // namespace heartloop
