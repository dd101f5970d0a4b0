/// A picture cut out along its opaque part, which is how a colour emoji stands in a world.
#pragma once

#include <heartloop/world/world.h>

namespace heartloop {

struct Cutout {
  explicit Cutout(const Framebuffer& picture);

  Path outline;  ///< Of the picture as it lies on the square of side 1 about the origin.
  std::shared_ptr<const world::Material> material;  ///< The part of the picture within the bounds of `outline`.
};

}  // namespace heartloop
