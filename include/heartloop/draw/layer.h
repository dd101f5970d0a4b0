/// Content that computes its own pixels, such as a 3D world.
#pragma once

#include <heartloop/core/framebuffer.h>

#include <stop_token>

namespace heartloop {

struct RenderOptions {
  /// Rendering throws Cancelled soon after a stop is requested.
  std::stop_token stop = {};

  /// Above 1, a quick preview: each layer is this many times smaller, and may skip its anti-aliasing.
  int coarseness = 1;
};

class Layer {
 public:
  virtual ~Layer() = default;

  /// Writes every pixel of `target`, transparent where the layers below should show. `target` has the canvas's
  /// size, or its shape at a smaller size for a preview or a glow. It may be called from any thread.
  virtual void render(Framebuffer& target, const RenderOptions& options) const = 0;

  /// Whether a smaller `target` is any quicker to write.
  [[nodiscard]] virtual bool hasQuickPreview() const { return true; }
};

}  // namespace heartloop
