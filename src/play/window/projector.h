/// Gets the frames of an animation onto the screen, and never makes the event loop wait for one.
#pragma once

#include "play/window/darkroom.h"
#include "play/window/reel.h"
#include "play/window/worker.h"

namespace heartloop {

/// One worker paints the window's back buffer. For a slow reel, another develops frames to be kept.
class Projector {
 public:
  /// `failed` hears of a frame that could not be drawn. It must throw or call show().
  Projector(Window& window, int threads, const Notify& failed);

  /// Drops the work on the last animation.
  void show(std::shared_ptr<const Animation> animation);

  /// Presents what is finished, and starts what is wanted next. Call it after each Window::wait.
  /// Returns whether it presented a picture.
  bool advance(const Playhead& playhead, const Overlay& overlay, bool refreshed);

  /// Drops the work in hand. The next advance() takes it up again.
  void stop();

  /// The moment that is on show, or about to be. For a slow reel it trails the playhead.
  [[nodiscard]] double moment() const { return painting_.shot.t; }

  /// The moment that was last drawn without a failure.
  [[nodiscard]] double goodMoment() const { return last_.shot.t; }

 private:
  /// All that decides the pixels of a picture.
  struct Order {
    int reelNumber = 0;
    Shot shot;
    Overlay overlay;

    [[nodiscard]] bool satisfies(const Order& wanted) const;
  };

  void changeReel(std::shared_ptr<const Animation> animation);
  void paint(const Order& order, bool inStep);
  void develop(const Playhead& playhead);

  Window& window_;
  int threads_;
  std::shared_ptr<Reel> reel_;
  int reelNumber_ = 0;

  Order painting_;
  Instant paintingSince_;
  Order last_;

  /// A picture in the back buffer, waiting to be presented.
  struct Finished {
    std::vector<Rect> changed;
    bool awaitsRefresh = false;
  };
  std::optional<Finished> finished_;
  std::vector<double> developing_;

  // Each worker has its tools to itself while it is busy.
  struct {
    Painter painter;
    TileRecord records[2] = {};
  } easel_;
  Darkroom darkroom_;
  Worker painter_;
  Worker developer_;
};

}  // namespace heartloop
