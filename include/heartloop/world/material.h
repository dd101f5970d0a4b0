/// How a surface answers light.
#pragma once

#include <heartloop/world/texture.h>

namespace heartloop::world {

enum class Highlight : std::uint8_t { phong, cookTorrance };

/// In linear light, with L each light's colour × power × fade × shadow, a Phong surface shows
///
///       (1 − transmit) × color × (ambient + Σ diffuse × L × N·l)
///     + Σ specular × L × (R·V)^shininess
///     + reflect × mirrored + transmit × refracted
struct Material {
  Texture color = {};
  float ambient = 0.1F;
  float diffuse = 0.8F;
  float specular = 0;
  float shininess = 40;
  float reflect = 0;
  Vec3 transmit{0};
  float ior = 1;

  /// Fuzzy reflection: mirrored rays stray by up to this much for each unit that they travel.
  float blur = 0;

  /// Its brightness is a height. White stands above black by `bumpDepth` times the size of the pattern.
  Texture bump = {};
  float bumpDepth = 0.1F;

  /// Cook-Torrance takes `roughness` and `metallic`, each from 0 to 1, in place of `specular` and `shininess`.
  Highlight model = Highlight::phong;
  float roughness = 0.4F;
  float metallic = 0;
};

}  // namespace heartloop::world
