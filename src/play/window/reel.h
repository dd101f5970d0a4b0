/// One animation at one size: what has been learnt of its speed, and the frames that are kept of it.
#pragma once

#include "play/window/frame_store.h"
#include "play/window/painter.h"

namespace heartloop {

/// A reel starts quick, and each frame is drawn straight into the window. Once it proves slow, its frames are
/// developed in the background and kept, and the window shows the best that there is so far.
class Reel {
 public:
  Reel(std::shared_ptr<const Animation> animation, Size size) : animation_(std::move(animation)), size_(size) {}

  [[nodiscard]] const std::shared_ptr<const Animation>& animation() const { return animation_; }
  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] bool slow() const { return slow_; }

  /// The best that the window can show of the playhead's place without a long wait.
  [[nodiscard]] Shot shotFor(const Playhead& playhead) const;

  void learn(const Shot& shot, const Take& take);

  /// The moments to draw together in the background, if any, on `threads`.
  [[nodiscard]] std::vector<double> nextToDevelop(const Playhead& playhead, int threads);

  /// What the next frame should share its tiles with. May be null.
  [[nodiscard]] const std::shared_ptr<const KeptFrame>& newestKept() const { return kept_.newest(); }

  /// `drawTime` is that of all the frames that were drawn together.
  void keep(double t, std::shared_ptr<const KeptFrame> frame, Seconds drawTime);

 private:
  std::shared_ptr<const Animation> animation_;
  Size size_;
  bool slow_ = false;
  bool hasLayers_ = false;
  Seconds strain_{0};  ///< How far the latest frames have overrun, in all.
  Seconds drawTime_{0};
  Shot direct_;  ///< The last that was drawn straight into the window, with the coarseness that it got.
  FrameStore kept_;
};

}  // namespace heartloop
