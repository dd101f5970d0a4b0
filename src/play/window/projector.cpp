#include "play/window/projector.h"

#include <utility>

namespace heartloop {
namespace {

/// An outdated picture gets this long to finish. If each were dropped at once, a long drag would show none.
constexpr Seconds outdatedPictureGrace{0.1};

}  // namespace

bool Projector::Order::satisfies(const Order& wanted) const {
  return reelNumber == wanted.reelNumber && shot.t == wanted.shot.t && shot.kept == wanted.shot.kept &&
         shot.coarseness <= wanted.shot.coarseness && overlay == wanted.overlay;
}

Projector::Projector(Window& window, int threads, const Notify& failed)
    : window_(window),
      threads_(threads),
      easel_{Painter(threads)},
      painter_(
          1, [&window] { window.wake(); }, failed),
      developer_(
          threads, [&window] { window.wake(); }, failed) {}

void Projector::show(std::shared_ptr<const Animation> animation) {
  painter_.cancel();
  changeReel(std::move(animation));
}

void Projector::stop() {
  painter_.cancel();
  developer_.cancel();
}

void Projector::changeReel(std::shared_ptr<const Animation> animation) {
  developer_.cancel();
  std::shared_ptr<Reel> old = std::exchange(reel_, std::make_shared<Reel>(std::move(animation), window_.size()));
  ++reelNumber_;
  // Many kept frames take a while to free.
  if (old && old->slow()) developer_.post([old = std::move(old)](const std::stop_token&) { return Worker::Reply{}; });
}

bool Projector::advance(const Playhead& playhead, const Overlay& overlay, bool refreshed) {
  painter_.collect();
  developer_.collect();
  if (reel_->size() != window_.size()) changeReel(reel_->animation());

  const Order wanted{reelNumber_, reel_->shotFor(playhead), overlay};
  const bool inStep = playhead.playing() && last_.reelNumber == reelNumber_;
  const bool presents = finished_ && (refreshed || !finished_->awaitsRefresh || !inStep);
  if (presents) {
    window_.present(finished_->changed);
    finished_.reset();
  }

  if (!window_.visible()) {
    stop();
    return presents;
  }
  const bool outdated =
      painting_.reelNumber != reelNumber_ || (!playhead.playing() && painting_.shot.t != playhead.t());
  if (playhead.playing() || painter_.busy()) window_.requestRefresh();

  if (painter_.busy()) {
    if (outdated && Instant::clock::now() - paintingSince_ > outdatedPictureGrace) painter_.cancel();
  } else if (!finished_ && !last_.satisfies(wanted)) {
    paint(wanted, inStep);
  }
  develop(playhead);
  return presents;
}

void Projector::paint(const Order& order, bool inStep) {
  painting_ = order;
  paintingSince_ = Instant::clock::now();
  const auto buffer = std::make_shared<Window::Buffer>(window_.backBuffer());
  if (buffer->lost) easel_.records[buffer->index] = {};

  const auto task = [this, order, buffer, inStep, animation = reel_->animation()](const std::stop_token& stop) {
    TileRecord& record = easel_.records[buffer->index];
    const Take take = easel_.painter.paint(*animation, order.shot, order.overlay, buffer->pixels, record, stop);
    return [this, take, inStep, changed = damage(easel_.records[1 - buffer->index], record)]() mutable {
      last_ = painting_;
      last_.shot.coarseness = take.coarseness;
      if (last_.reelNumber == reelNumber_) reel_->learn(last_.shot, take);
      finished_ = {std::move(changed), inStep};
    };
  };
  // In steady play the next refresh finds the picture ready, so the event loop wakes only once a frame.
  painter_.post(task, inStep ? Worker::Urgency::canWait : Worker::Urgency::wakeOwner);
}

void Projector::develop(const Playhead& playhead) {
  if (developer_.busy()) {
    if (!playhead.playing() && std::ranges::count(developing_, playhead.t()) == 0) developer_.cancel();
    return;
  }
  developing_ = reel_->nextToDevelop(playhead, threads_);
  if (developing_.empty()) return;
  developer_.post([this, moments = developing_, animation = reel_->animation(), size = reel_->size(),
                   similar = reel_->newestKept()](const std::stop_token& stop) {
    const Instant start = Instant::clock::now();
    auto frames = darkroom_.develop(*animation, size, moments, similar.get(), stop);
    return [this, moments, frames = std::move(frames), took = Instant::clock::now() - start] {
      for (std::size_t i = 0; i < frames.size(); ++i) reel_->keep(moments[i], frames[i], took);
    };
  });
}

}  // namespace heartloop
