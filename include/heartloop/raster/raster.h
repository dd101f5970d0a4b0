/// The z-buffer.
#pragma once

#include <heartloop/draw/layer.h>
#include <heartloop/world/world.h>

namespace heartloop::world {

/// The meshes and the memory that the z-buffer carries from one frame to the next. It saves time, and changes no
/// picture. Copies share their contents, and several threads may use them at once.
class RasterCache {
 public:
  struct Contents;

  RasterCache();
  [[nodiscard]] Contents& contents() const { return *contents_; }

 private:
  std::shared_ptr<Contents> contents_;
};

/// `world` as a layer of a canvas, whatever its `renderer` says. What triangles cannot show goes to the tracer. With
/// more than one sample it is drawn at twice the size and shrunk. Give all of an animation's frames one `cache`.
[[nodiscard]] std::shared_ptr<const Layer> rasterized(World world, RasterCache cache = {});

/// `world` as a layer, drawn by its own `renderer`.
[[nodiscard]] std::shared_ptr<const Layer> layerOf(World world, RasterCache cache = {});

}  // namespace heartloop::world
