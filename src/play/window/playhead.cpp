#include "play/window/playhead.h"

#include <cmath>

#include "play/loop.h"

namespace heartloop {

Playhead::Playhead(Seconds duration, double fps)
    : fps_(fps), duration_(duration), frameCount_(framesInLoop(duration, fps)) {}

int Playhead::frame() const {
  const int nearest = std::min(int(std::lround(t_ * frameCount_)), frameCount_ - 1);
  return momentOf(nearest) <= t_ ? nearest : nearest - 1;
}

double Playhead::momentOf(std::int64_t frame) const {
  return double((frame % frameCount_ + frameCount_) % frameCount_) / frameCount_;
}

void Playhead::play(Instant now) {
  playing_ = true;
  start_ = now;
  first_ = reached_ = frame();
}

void Playhead::pauseAt(double t) {
  playing_ = false;
  t_ = t;
}

void Playhead::step(int frames) {
  const bool between = momentOf(frame()) != t_;
  pauseAt(momentOf(frame() + frames + int(between && frames < 0)));
}

void Playhead::seek(double share) {
  pauseAt(momentOf(std::clamp<std::int64_t>(std::lround(share * frameCount_), 0, frameCount_ - 1)));
}

void Playhead::setDuration(Seconds duration, Instant now) {
  if (duration == duration_) return;
  duration_ = duration;
  frameCount_ = framesInLoop(duration, fps_);
  if (playing_) play(now);
}

void Playhead::tick(Instant now) {
  if (!playing_) return;
  // A frame may come a little early, but is skipped only when it is wholly late. Between the two there is room for
  // the jitter of the refreshes, which would otherwise repeat and drop frames by turns.
  const Seconds early = std::min(frameTime() / 2, Seconds{0.008});
  const auto frameAt = [&](Seconds played) { return first_ + std::int64_t(played / frameTime()); };
  if (frameAt(now - start_ + early) <= reached_) return;
  reached_ = std::max(reached_ + 1, frameAt(now - start_));
  t_ = momentOf(reached_);
}

}  // namespace heartloop
