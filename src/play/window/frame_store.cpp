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

double FrameStore::distanceToNearest(double t) const {
  if (empty()) return 1;
  const auto after = frames_.lower_bound(t);
  const double next = after == frames_.end() ? frames_.begin()->first + 1 : after->first;
  const double previous = after == frames_.begin() ? frames_.rbegin()->first - 1 : std::prev(after)->first;
  return std::min(next - t, t - previous);
}

std::optional<double> FrameStore::mostWanted(const Playhead& playhead, Seconds drawTime) {
  if (complete_) return {};
  // Of the frames that can be ready just in time, take the one in the widest gap. So the first lap shows as many
  // frames as can be drawn, evenly spaced, and each lap after it fills in between them.
  const int count = playhead.frameCount();
  const int passed = int(std::min(std::ceil(drawTime / playhead.frameTime()), double(count)));
  const int first = playhead.frame() + passed + 1;
  std::optional<double> wanted;
  double widest = 0;
  for (int frame = first; frame <= first + passed; ++frame) {
    const double gap = distanceToNearest(playhead.momentOf(frame));
    if (gap <= widest) continue;
    widest = gap;
    wanted = playhead.momentOf(frame);
  }
  if (wanted || !passing_.empty()) return wanted;

  // There is room, so work ahead.
  for (int frame = first; frame < first + count; ++frame) {
    if (!has(playhead.momentOf(frame))) return playhead.momentOf(frame);
  }
  complete_ = true;
  return {};
}

}  // namespace heartloop
