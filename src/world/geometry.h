/// What every shape can tell about itself, in its own space. Each one's answers are in its file in shapes/.
#pragma once

#include <heartloop/world/shapes.h>

#include "world/form.h"

namespace heartloop::world {

[[nodiscard]] Form formOf(Shape& shape);

struct Extent {
  Bounds bounds;        ///< Empty if there is nothing to see.
  bool sheet = false;   ///< It has no inside.
  bool convex = false;  ///< It cannot shadow its own outside, which saves rays.
  bool curved = true;   ///< Its mesh depends on the number of segments.

  /// Where it is made of many things, a box round each. The stage then gives its Object a hierarchy of them.
  std::vector<Bounds> pieces = {};
};

/// A Figure's is its model's, without the placement.
[[nodiscard]] Extent extentOf(const Shape& shape);

/// Triangles with smooth normals, `segments` of them round a round shape, which must be at least 3. A plane gives the
/// square from −1 to 1, to be scaled as far as it must reach. A blob has none, nor has a Figure that is only its model.
[[nodiscard]] Mesh meshOf(const Shape& shape, int segments);

/// A shape of a standard size, and the scale that gives back the one that it stands for.
struct Standard {
  Shape shape;
  Vec3 scale{1};
};

/// Lets shapes that differ only in size share one mesh. One whose file does not say how stands for itself.
[[nodiscard]] Standard standardOf(const Shape& shape);

}  // namespace heartloop::world
