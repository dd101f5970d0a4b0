/// Draws a scene's 2D nodes on a canvas.
#pragma once

#include "script/table.h"

namespace heartloop {

/// Every constructor that a scene can call.
[[nodiscard]] std::vector<std::string_view> nodeKinds();

/// Draws a `group`, or a `scene` as one.
void drawGroup(Table& node, Canvas& canvas);

/// A node's `scale`, `rotate` and `at`.
[[nodiscard]] Transform readPlacement(Table& node);

/// The outline of a shape or of text, where its placement puts it.
[[nodiscard]] Path readPlacedShape(const Value& value);

}  // namespace heartloop
