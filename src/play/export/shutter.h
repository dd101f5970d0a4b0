/// Draws the frames of an export, with or without motion blur.
#pragma once

#include <heartloop/draw/animation.h>
#include <heartloop/draw/renderer.h>

#include <glm/vec4.hpp>

namespace heartloop {

class Shutter {
 public:
  /// `animation` must outlive this.
  Shutter(const Animation& animation, Size size, std::stop_token stop);

  /// The mean of the pictures at `moments`, in linear light. It stays as it is until the next call.
  const Framebuffer& expose(std::span<const double> moments);

 private:
  void draw(double t);

  const Animation& animation_;
  std::stop_token stop_;
  Renderer renderer_;
  TileRecord record_;
  Framebuffer sharp_;
  Framebuffer blurred_;

  /// For each pixel, the light of the later moments less that of the first. What stands still costs nothing, and comes
  /// out exactly as it is.
  std::vector<glm::vec4> changes_;
};

}  // namespace heartloop
