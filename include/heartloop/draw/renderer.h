/// Turns a Canvas into pixels, on all cores. The bytes never depend on the number of threads.
#pragma once

#include <heartloop/draw/canvas.h>
#include <heartloop/draw/damage.h>

namespace heartloop {

class Compositor;

/// Keeps its working memory from frame to frame. It draws one frame at a time.
class Renderer {
 public:
  Renderer();
  Renderer(Renderer&&) noexcept;
  Renderer& operator=(Renderer&&) noexcept;
  ~Renderer();

  /// Brings `target`, which has the canvas's size, from what `record` describes to what `canvas` does.
  /// Only the tiles that differ are drawn, and the result equals a full redraw. `record` stays true if this throws.
  void render(const Canvas& canvas, Framebuffer& target, TileRecord& record, const RenderOptions& options = {});

  /// Draws `canvas` on top of what `target` holds, in place of the canvas's background.
  void renderOver(const Canvas& canvas, Framebuffer& target);

 private:
  std::unique_ptr<Compositor> compositor_;
};

/// Draws one canvas into a new framebuffer.
[[nodiscard]] Framebuffer render(const Canvas& canvas);

}  // namespace heartloop
