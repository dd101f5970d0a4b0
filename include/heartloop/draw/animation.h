/// A loop that can be played or exported.
#pragma once

#include <heartloop/draw/canvas.h>

#include <chrono>
#include <filesystem>

namespace heartloop {

using Seconds = std::chrono::duration<double>;

struct Animation {
  static constexpr Seconds shortest{0.02};
  static constexpr Seconds longest{3600};

  /// Adds the moment `t` of the loop, 0 ≤ t < 1, to an empty canvas of any size. It is a pure function of t and
  /// that size, and several threads may call it at once.
  std::function<void(Canvas& canvas, double t)> draw;

  Seconds duration{1};
  Size size{640, 480};

  /// The files that have been read so far to draw it, for a window to watch. Any thread may call it. May be empty.
  std::function<std::vector<std::filesystem::path>()> sources = {};
};

/// Draws the moment `t` on a black framebuffer. Several threads may call it at once.
using DrawPixels = std::function<void(Framebuffer& frame, double t)>;

[[nodiscard]] Animation pixelAnimation(DrawPixels draw, Seconds duration = Seconds{1}, Size size = {640, 480});

/// Draws one moment into a new framebuffer.
[[nodiscard]] Framebuffer renderFrame(const Animation& animation, double t, Size size);

}  // namespace heartloop
