#include "play/window/painter.h"

#include <heartloop/core/parallel.h>

#include "core/clocks.h"

namespace heartloop {
namespace {

using namespace std::chrono_literals;

/// After a quicker preview, the next step is quick enough to wait for.
constexpr Seconds previewWorthShowing = 5ms;

constexpr Seconds tooSlowForOneThread = 4ms;
constexpr Seconds tooQuickForAllThreads = 1500us;

}  // namespace

void Painter::paintKept(const KeptFrame& frame, const Overlay& overlay, Framebuffer& target, TileRecord& record) {
  frame.restore(target, record);
  if (overlay.empty()) return;
  std::ranges::fill(record.fingerprints, TileRecord::unknown);
  Canvas canvas(target.size());
  artist_.draw(overlay, canvas);
  renderer_.renderOver(canvas, target);
}

Take Painter::paint(const Animation& animation, const Shot& shot, const Overlay& overlay, Framebuffer& target,
                    TileRecord& record, const std::stop_token& stop) {
  if (shot.kept) {
    paintKept(*shot.kept, overlay, target, record);
    return {};
  }
  Take take;
  const auto draw = [&] {
    const Seconds start = threadTime();
    Canvas canvas(target.size(), stop);
    animation.draw(canvas, shot.t);
    take.hadLayers = canvas.hasLayers();
    artist_.draw(overlay, canvas);

    take.coarseness = take.hadLayers ? shot.coarseness : Shot::full;
    while (true) {
      renderer_.render(canvas, target, record, {stop, take.coarseness});
      take.effort = threadTime() - start;
      if (take.coarseness == Shot::full || take.effort > previewWorthShowing) return;
      take.coarseness = take.coarseness == Shot::rough ? Shot::fair : Shot::full;
    }
  };
  if (needsThreads_) {
    withThreads(threads_, draw);
  } else {
    draw();
  }
  needsThreads_ = threads_ > 1 && take.effort > (needsThreads_ ? tooQuickForAllThreads : tooSlowForOneThread);
  return take;
}

}  // namespace heartloop
