/// The `world` node, and the 3D nodes inside it.
#pragma once

#include "script/table.h"

namespace heartloop {

/// The constructors that only 3D has, such as "sphere", "camera" and "checker".
[[nodiscard]] std::vector<std::string_view> worldKinds();

/// Reads a `world` node's own fields and its children. The caller reads its 2D placement and effects, and finishes it.
[[nodiscard]] std::shared_ptr<const Layer> readWorld(Table& node);

/// The width, height and depth of text, a 2D shape or a mesh, as it would stand in a world.
[[nodiscard]] Vec3 measure(const Value& value);

}  // namespace heartloop
