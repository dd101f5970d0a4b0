/// Turns a Canvas into pixels, on all cores. The bytes never depend on the number of threads.
#pragma once

#include <heartloop/draw/canvas.h>
#include <heartloop/draw/damage.h>

namespace heartloop {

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

 private:
  struct Workspace;
  std::unique_ptr<Workspace> workspace_;
};

/// Draws one canvas into a new framebuffer.
[[nodiscard]] Framebuffer render(const Canvas& canvas);

}  // namespace heartloop
