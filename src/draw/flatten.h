/// Curves into straight pieces.
#pragma once

#include "draw/curves.h"

namespace heartloop {

/// The pieces stay within `tolerance` of the transformed curves. They cross to and fro rather than cut every bend
/// short, so a shape keeps its area.
[[nodiscard]] std::vector<Contour> flatten(const Curves& curves, const Transform& transform, float tolerance);

}  // namespace heartloop
