/// What a shape is coloured with. Places are in the shape's own space.
#pragma once

#include <heartloop/core/color.h>
#include <heartloop/core/transform.h>
#include <heartloop/draw/picture.h>

#include <memory>
#include <variant>
#include <vector>

namespace heartloop {

/// Evenly spaced colours, at least one. The first and last carry on past the ends.
struct LinearGradient {
  Vec2 from;
  Vec2 to;
  std::vector<Color> colors;
};

struct RadialGradient {
  Vec2 center;
  float radius;
  std::vector<Color> colors;
};

/// The picture stands upright on the square of side 1 about the origin, which `placement` then moves.
/// Its edge pixels carry on outside.
struct PicturePaint {
  std::shared_ptr<const Picture> picture;
  Transform placement;
};

using Paint = std::variant<Color, LinearGradient, RadialGradient, PicturePaint>;

}  // namespace heartloop
