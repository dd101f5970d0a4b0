/// Shapes as triangles.
#pragma once

#include "core/cache.h"
#include "raster/screen.h"
#include "world/stage.h"

namespace heartloop::world {

/// No more segments than this are chosen for a shape that names none.
inline constexpr int maxChosenSegments = 512;

/// How many segments keep the outline of `object` within `error` pixels of the true one. It is 0 for a shape that
/// has no curve, and may pass maxChosenSegments.
[[nodiscard]] int segmentsFor(const Object& object, const Screen& screen, float error);

/// Makes the meshes of shapes, and remembers the recent ones. Several threads may share one.
class Tessellator {
 public:
  /// `shape`, which must be no blob, as a model in the space of its Object. With 0 `segments`, a Figure keeps its own.
  [[nodiscard]] Figure figureOf(const Shape& shape, int segments);

 private:
  static constexpr std::size_t rememberedTriangles = 2'000'000;

  /// By the fingerprint of a standard shape, and the number of segments.
  Cache<std::pair<std::uint64_t, int>, Model> models_{rememberedTriangles};
};

}  // namespace heartloop::world
