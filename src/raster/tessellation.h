/// Shapes as triangles. Meshes are remembered between frames, which changes no picture.
#pragma once

#include "raster/screen.h"
#include "world/stage.h"

namespace heartloop::world {

/// No more segments than this are chosen for a shape that names none.
inline constexpr int maxChosenSegments = 512;

/// How many segments keep the outline of `object` within `error` pixels of the true one. It is 0 for a shape that
/// has no curve, and may pass maxChosenSegments.
[[nodiscard]] int segmentsFor(const Object& object, const Screen& screen, float error);

/// `shape`, which must be no blob, as a model in the space of its Object. Shapes that differ only in size share one.
/// With 0 `segments`, a Figure keeps its own.
[[nodiscard]] Figure tessellated(const Shape& shape, int segments);

}  // namespace heartloop::world
