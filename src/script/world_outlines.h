/// 2D shapes and text that stand in a world, flat or extruded.
#pragma once

#include "script/world_nodes.h"

namespace heartloop {

/// Gives `into` its content, and the material that a `fill` or a `stroke` stands for. False unless `node` is a 2D
/// shape or text.
[[nodiscard]] bool readOutline(Table& node, world::Node& into);

}  // namespace heartloop
