/// An animation into a window.
#pragma once

#include <heartloop/core/error.h>
#include <heartloop/draw/animation.h>

#include <string>

namespace heartloop {

struct PlayOptions {
  std::string name = {};  ///< Shown in the title, and given to the files that the user saves.
  std::optional<double> fps = {};
  std::optional<double> pausedAt = {};
  bool fullscreen = false;
  bool root = false;
  std::optional<unsigned long> windowId = {};
  std::optional<int> threads = {};

  /// Makes the animation again, after one of its sources has changed. `stop` says that they have changed again.
  std::function<Animation(const std::stop_token& stop)> reload = {};

  Notify note = {};
  Notify warn = {};
  std::stop_token stop = {};
};

/// Returns when the user closes the window. Throws Error if there is no display.
void play(const Animation& animation, const PlayOptions& options = {});

/// Plays `draw` as a loop of one second.
void play(DrawPixels draw, const PlayOptions& options = {});

/// The mean time that a window would spend drawing each of `frames` successive frames, with no display or waiting.
/// They are 60 to a second of the loop, at full quality, on the caller's threads, and none is kept.
[[nodiscard]] Seconds timeFrames(const Animation& animation, int frames, const std::stop_token& stop = {});

}  // namespace heartloop
