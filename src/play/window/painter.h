/// Draws one picture for the window: a moment of the loop or a kept frame, under an overlay.
#pragma once

#include <heartloop/draw/animation.h>
#include <heartloop/draw/renderer.h>

#include "play/window/kept_frame.h"
#include "play/window/overlay.h"

namespace heartloop {

/// What to draw.
struct Shot {
  /// The steps by which a preview is refined.
  static constexpr int rough = 8;
  static constexpr int fair = 3;
  static constexpr int full = 1;

  double t = 0;
  std::shared_ptr<const KeptFrame> kept = {};  ///< Stands in for drawing.
  int coarseness = full;                       ///< The most that will do.
};

/// How a shot went.
struct Take {
  int coarseness = Shot::full;
  bool hadLayers = false;
  Seconds effort{0};  ///< The drawing thread's processor time, which other programs' work does not lengthen.
};

/// One thread uses it at a time, and that thread's loops should be limited to itself.
class Painter {
 public:
  /// Only frames that need them get all `threads`, because idle ones spin.
  explicit Painter(int threads) : threads_(threads) {}

  /// Brings `target` from what `record` describes to the shot. A preview that turns out quick is refined at once,
  /// so a light scene is never seen coarse.
  Take paint(const Animation& animation, const Shot& shot, const Overlay& overlay, Framebuffer& target,
             TileRecord& record, const std::stop_token& stop);

 private:
  void paintKept(const KeptFrame& frame, const Overlay& overlay, Framebuffer& target, TileRecord& record);

  int threads_;
  bool needsThreads_ = true;
  Renderer renderer_;
  OverlayArtist artist_;
};

}  // namespace heartloop
