/// Draws frames to be kept, several at a time.
#pragma once

#include <heartloop/draw/animation.h>
#include <heartloop/draw/renderer.h>

#include "play/window/kept_frame.h"

namespace heartloop {

class Darkroom {
 public:
  /// A frame for each of `moments`. Each shares what tiles it can with `similar`, which may be null.
  [[nodiscard]] std::vector<std::shared_ptr<const KeptFrame>> develop(const Animation& animation, Size size,
                                                                      std::span<const double> moments,
                                                                      const KeptFrame* similar,
                                                                      const std::stop_token& stop);

 private:
  /// One frame's working memory.
  struct Tray {
    Renderer renderer;
    Framebuffer pixels;
    TileRecord record;
  };

  std::vector<Tray> trays_;
};

}  // namespace heartloop
