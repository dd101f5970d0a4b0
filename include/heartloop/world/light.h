/// Lights, which are themselves invisible, and fog.
#pragma once

#include <heartloop/core/color.h>
#include <heartloop/world/space.h>

namespace heartloop::world {

struct Light {
  enum class Kind : std::uint8_t { point, spot, sun };

  Kind kind = Kind::point;
  Vec3 at{0};
  Vec3 direction{0, -1, 0};  ///< The way that a spot's or a sun's light travels, of any length.
  Color color = colors::white;
  float power = 1;

  /// It fades by 1 / (1 + (distance / reach)²). A sun never does.
  float reach = infinity;

  /// Above 0 it is a sphere, with soft shadows. A sun's is its radius as seen from a distance of 1.
  float radius = 0;

  /// Half-angles in degrees: a spot is full inside the first and dark outside the second.
  float umbra = 20;
  float penumbra = 30;

  /// False makes it a fill light, which shines through everything.
  bool shadows = true;
};

/// Along every ray, exp(−max(0, d − start) / distance) of the light survives, and the rest is `color`.
struct Fog {
  /// Whether d is the ray's length, or the way from its end to the nearest light.
  enum class From : std::uint8_t { camera, lights };

  Color color = Color::hex(0x808080);
  float distance = 20;
  float start = 0;
  From from = From::camera;
};

}  // namespace heartloop::world
