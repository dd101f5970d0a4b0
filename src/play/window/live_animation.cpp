#include "play/window/live_animation.h"

#include <utility>

namespace heartloop {
namespace {

/// An editor may write a file in several goes, or several files at once.
constexpr std::chrono::milliseconds saveSettling{10};

constexpr std::chrono::milliseconds sourceLookInterval{200};

}  // namespace

LiveAnimation::LiveAnimation(const Animation& first, const PlayOptions& options, int threads,
                             std::function<void()> wake, std::function<void()> changed)
    : options_(options),
      changed_(std::move(changed)),
      newest_(std::make_shared<Animation>(first)),
      current_(newest_),
      loader_(threads, std::move(wake), [this](std::string_view message) { report(message); }) {
  watchSources();
}

void LiveAnimation::watchSources() {
  if (!options_.reload || !newest_->sources) return;
  try {
    watch_.add(newest_->sources());
  } catch (const Error& error) {
    if (options_.warn) options_.warn(error.what());
  }
}

void LiveAnimation::frameDrawn(Instant now) {
  if (descriptor() >= 0) lookAt_ = std::min(lookAt_, now + sourceLookInterval);
}

void LiveAnimation::readChanges(Instant now) {
  watchSources();
  const FileWatch::Change change = watch_.read();
  if (change == FileWatch::Change::file) lastReported_.clear();
  // A broken scene may be waiting for a file that it has never managed to read.
  if (change == FileWatch::Change::file || !error_.empty()) reloadAt_ = std::min(reloadAt_, now + saveSettling);
}

void LiveAnimation::advance(Instant now) {
  loader_.collect();
  if (now >= lookAt_) {
    lookAt_ = Instant::max();
    watchSources();
  }
  if (now >= reloadAt_) {
    reloadAt_ = Instant::max();
    reload();
  }
}

void LiveAnimation::reload() {
  loader_.cancel();
  loader_.post([this](const std::stop_token& stop) {
    return [this, loaded = std::make_shared<const Animation>(options_.reload(stop))] {
      fallback_ = showing_ == Showing::loop ? current_ : nullptr;
      current_ = newest_ = loaded;
      showing_ = Showing::loop;
      error_.clear();
      watch_.clear();
      watchSources();
      changed_();
    };
  });
}

void LiveAnimation::frameFailed(std::string_view message, double goodMoment) {
  if (descriptor() < 0 || showing_ == Showing::nothing) throw Error(std::string(message));
  if (current_ == newest_) report(message);
  watchSources();

  if (fallback_) {
    current_ = std::exchange(fallback_, nullptr);
  } else {
    showing_ = showing_ == Showing::loop ? Showing::still : Showing::nothing;
    Animation still = *current_;
    still.draw = [draw = still.draw, goodMoment, blank = showing_ == Showing::nothing](Canvas& canvas, double) {
      if (!blank) draw(canvas, goodMoment);
    };
    current_ = std::make_shared<Animation>(std::move(still));
  }
  changed_();
}

void LiveAnimation::report(std::string_view message) {
  error_ = message;
  if (std::exchange(lastReported_, error_) != error_ && options_.warn) options_.warn(message);
}

}  // namespace heartloop
