#include <heartloop/draw/renderer.h>

#include "draw/compositor.h"

namespace heartloop {

Renderer::Renderer() : compositor_(std::make_unique<Compositor>()) {}
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

void Renderer::render(const Canvas& canvas, Framebuffer& target, TileRecord& record, const RenderOptions& options) {
  compositor_->draw(canvas.list(), target, &record, options);
}

void Renderer::renderOver(const Canvas& canvas, Framebuffer& target) {
  compositor_->draw(canvas.list(), target, nullptr, {canvas.stop()});
}

Framebuffer render(const Canvas& canvas) {
  Framebuffer frame(canvas.size());
  TileRecord record;
  Renderer().render(canvas, frame, record, {canvas.stop()});
  return frame;
}

}  // namespace heartloop
