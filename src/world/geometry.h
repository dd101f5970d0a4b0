/// What every shape can tell about itself, in its own space. Each one's answers are in its file in shapes/.
#pragma once

#include <heartloop/world/shapes.h>

namespace heartloop::world {

struct Extent {
  Bounds bounds;       ///< Empty if there is nothing to see.
  bool sheet = false;  ///< It has no inside.
};

/// A Figure's is its model's, without the placement.
[[nodiscard]] Extent extentOf(const Shape& shape);

/// Triangles with smooth normals, `segments` of them round a round shape, which must be at least 3. A plane gives the
/// square from −1 to 1, to be scaled as far as it must reach. A blob has none, nor has a Figure that is only its model.
[[nodiscard]] Mesh meshOf(const Shape& shape, int segments);

}  // namespace heartloop::world
