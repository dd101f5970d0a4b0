/// The outline of a stroke.
#pragma once

#include <heartloop/draw/path.h>

#include <span>

namespace heartloop {

/// Contours that enclose, by the non-zero rule, all that lies within `radius` of `lines`, give or take `tolerance`.
[[nodiscard]] std::vector<Contour> strokeOutline(std::vector<Contour> lines, float radius, float tolerance);

}  // namespace heartloop
