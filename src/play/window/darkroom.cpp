#include "play/window/darkroom.h"

#include <heartloop/core/parallel.h>

namespace heartloop {

std::vector<std::shared_ptr<const KeptFrame>> Darkroom::develop(const Animation& animation, Size size,
                                                                std::span<const double> moments,
                                                                const KeptFrame* similar, const std::stop_token& stop) {
  if (trays_.size() < moments.size()) trays_.resize(moments.size());
  std::vector<std::shared_ptr<const KeptFrame>> frames(moments.size());
  parallelFor(int(moments.size()), [&](int index) {
    Tray& tray = trays_[index];
    if (tray.pixels.size() != size) {
      tray.pixels = Framebuffer(size);
      tray.record = {};
    }
    Canvas canvas(size, stop);
    animation.draw(canvas, moments[index]);
    tray.renderer.render(canvas, tray.pixels, tray.record, {stop});
    frames[index] = std::make_shared<const KeptFrame>(tray.pixels, similar);
  });
  return frames;
}

}  // namespace heartloop
