/// The z-buffer.
#pragma once

#include <heartloop/draw/layer.h>
#include <heartloop/world/world.h>

namespace heartloop::world {

/// `world` as a layer of a canvas, whatever its `renderer` says. What triangles cannot show goes to the tracer. With
/// more than one sample it is drawn at twice the size and shrunk.
[[nodiscard]] std::shared_ptr<const Layer> rasterized(World world);

/// `world` as a layer, drawn by its own `renderer`.
[[nodiscard]] std::shared_ptr<const Layer> layerOf(World world);

}  // namespace heartloop::world
