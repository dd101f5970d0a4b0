/// The place in the loop that a window is at.
#pragma once

#include <heartloop/draw/animation.h>
#include <heartloop/window/window.h>

namespace heartloop {

/// In play it stands only on the moments i / frameCount, so that each lap can reuse the frames of the last.
class Playhead {
 public:
  /// Paused at 0.
  Playhead(Seconds duration, double fps);

  [[nodiscard]] double t() const { return t_; }
  [[nodiscard]] bool playing() const { return playing_; }
  [[nodiscard]] int frameCount() const { return frameCount_; }
  [[nodiscard]] Seconds duration() const { return duration_; }
  [[nodiscard]] Seconds frameTime() const { return duration_ / frameCount_; }

  /// The frame at or before t.
  [[nodiscard]] int frame() const;

  /// Frames count on round the loop, in both directions.
  [[nodiscard]] double momentOf(std::int64_t frame) const;

  void play(Instant now);
  void pauseAt(double t);

  /// Pauses that many frames on, or back.
  void step(int frames);

  /// Pauses on the frame nearest to `share` of the loop, which is held between the first and the last.
  void seek(double share);

  /// Keeps the place in the loop.
  void setDuration(Seconds duration, Instant now);

  /// Follows the clock. Call it at each refresh of the display.
  void tick(Instant now);

 private:
  double fps_;
  Seconds duration_;
  int frameCount_;
  double t_ = 0;
  bool playing_ = false;
  Instant start_;             ///< When play began,
  std::int64_t first_ = 0;    ///< on which frame,
  std::int64_t reached_ = 0;  ///< and the frame that it has got to, counting every lap.
};

}  // namespace heartloop
