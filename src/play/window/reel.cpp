#include "play/window/reel.h"

namespace heartloop {
namespace {

// One very slow frame, or a run of fairly slow ones, makes a reel slow. A cold start or a hiccup does not.
constexpr Seconds easyFrame{0.008};
constexpr Seconds mostStrain{0.1};

}  // namespace

Shot Reel::shotFor(const Playhead& playhead) const {
  const double t = playhead.t();
  if (!slow_) return {.t = t, .coarseness = layersAreQuick_ ? Shot::full : Shot::rough};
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
  layersAreQuick_ = layersAreQuick_ || take.hadLayers;
}

std::optional<double> Reel::nextToDevelop(const Playhead& playhead) {
  if (!slow_) return {};
  const Shot shot = shotFor(playhead);
  if (shot.kept) return playhead.playing() ? kept_.mostWanted(playhead, drawTime_) : std::nullopt;
  // The previews come first.
  if (shot.t != direct_.t || direct_.coarseness > Shot::fair) return {};
  return shot.t;
}

void Reel::keep(double t, std::shared_ptr<const KeptFrame> frame, Seconds drawTime) {
  kept_.add(t, std::move(frame));
  drawTime_ = drawTime;
}

}  // namespace heartloop
