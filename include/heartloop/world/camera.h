/// Where a world is seen from, and through what lens.
#pragma once

#include <heartloop/core/mesh.h>

namespace heartloop::world {

enum class Projection : std::uint8_t { perspective, parallel, fisheye };

/// Swells the middle of the picture, and joins the rest smoothly.
struct Bulge {
  float radius = 0.8F;  ///< 1 is half the picture's shorter side.
  float strength = 0;   ///< The centre is magnified 1 + strength times. From −0.5 up.
};

struct Camera {
  Vec3 at{0, 0, 5};
  Vec3 lookAt{0};
  Vec3 up{0, 1, 0};
  Projection projection = Projection::perspective;
  float fov = 40;  ///< Degrees across the shorter side: under 180, or up to 360 for a fish eye.
  float span = 4;  ///< Units across the shorter side, in a parallel projection.
  Bulge bulge = {};
};

}  // namespace heartloop::world
