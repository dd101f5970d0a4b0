#include "play/window/reel.h"

namespace heartloop {
namespace {

// One very slow frame, or a run of fairly slow ones, makes a reel slow. A cold start or a hiccup does not.
constexpr Seconds easyFrame{0.008};
constexpr Seconds mostStrain{0.1};

/// One batch is on show, one waits its turn, and a third arrives.
constexpr int mostAtOnce = FrameStore::passingFrames / 3;

}  // namespace

Shot Reel::shotFor(const Playhead& playhead) const {
  const double t = playhead.t();
  if (!slow_) return {.t = t, .coarseness = hasLayers_ ? Shot::full : Shot::rough};
  if (playhead.playing() ? !kept_.empty() : kept_.has(t)) {
    auto [moment, frame] = kept_.latest(t);
    return {.t = moment, .kept = std::move(frame)};
  }
  // Play waits on the preview until there is a finished frame.
  if (playhead.playing() || t == direct_.t) return {.t = direct_.t, .coarseness = Shot::fair};
  return {.t = t, .coarseness = Shot::rough};
}

void Reel::learn(const Shot& shot, const Take& take) {
  if (shot.kept) return;
  direct_ = {.t = shot.t, .coarseness = take.coarseness};
  strain_ = std::max(strain_ + take.effort - easyFrame, Seconds{0});
  slow_ = slow_ || take.coarseness != Shot::full || strain_ > mostStrain;
  hasLayers_ = hasLayers_ || take.hadLayers;
}

std::vector<double> Reel::nextToDevelop(const Playhead& playhead, int threads) {
  if (!slow_) return {};
  const Shot shot = shotFor(playhead);
  if (shot.kept && !playhead.playing()) return {};
  // A layer keeps every thread busy. A script runs on one, so several frames are needed for that.
  if (shot.kept) return kept_.mostWanted(playhead, drawTime_, hasLayers_ ? 1 : std::min(threads, mostAtOnce));
  // The previews come first.
  if (shot.t != direct_.t || direct_.coarseness > Shot::fair) return {};
  return {shot.t};
}

void Reel::keep(double t, std::shared_ptr<const KeptFrame> frame, Seconds drawTime) {
  kept_.add(t, std::move(frame));
  drawTime_ = drawTime;
}

}  // namespace heartloop
