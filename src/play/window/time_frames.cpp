#include <heartloop/draw/renderer.h>
#include <heartloop/play/play.h>

#include "play/window/playhead.h"

namespace heartloop {

Seconds timeFrames(const Animation& animation, int frames, const std::stop_token& stop) {
  const Playhead playhead(animation.duration, 60);
  Framebuffer buffers[] = {Framebuffer(animation.size), Framebuffer(animation.size)};
  for (Framebuffer& buffer : buffers) buffer.clear(colors::black);  // The system's mapping of memory is not drawing.
  TileRecord records[2];
  Renderer renderer;

  const Instant start = Instant::clock::now();
  for (int frame = 0; frame < frames; ++frame) {
    throwIfStopped(stop);
    const int back = frame % 2;
    Canvas canvas(animation.size, stop);
    animation.draw(canvas, playhead.momentOf(frame));
    renderer.render(canvas, buffers[back], records[back], {stop});
    std::ignore = damage(records[1 - back], records[back]);
  }
  return Seconds(Instant::clock::now() - start) / std::max(frames, 1);
}

}  // namespace heartloop
