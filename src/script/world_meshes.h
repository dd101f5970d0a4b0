/// The `mesh` node: an OBJ file, with its materials and their pictures.
#pragma once

#include "script/world_nodes.h"

namespace heartloop {

[[nodiscard]] Content readMesh(Table& node);

}  // namespace heartloop
