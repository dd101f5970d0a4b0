/// The ray tracer.
#pragma once

#include <heartloop/draw/layer.h>
#include <heartloop/world/world.h>

namespace heartloop::world {

/// `world` as a layer of a canvas, whatever its `renderer` says. The work is done when the layer is rendered.
[[nodiscard]] std::shared_ptr<const Layer> traced(World world);

}  // namespace heartloop::world
