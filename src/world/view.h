/// A camera, placed in the world and ready to cast rays.
#pragma once

#include <heartloop/world/camera.h>
#include <heartloop/world/space.h>

namespace heartloop::world {

struct View {
  /// Any camera gives a sound view, even one that looks along its own `up`.
  explicit View(const Camera& camera = {}, const Affine& toWorld = {});

  /// The least and the greatest depth of `bounds`, which must be finite.
  [[nodiscard]] std::pair<float, float> depthsOf(const Bounds& bounds) const;

  Vec3 eye;

  // Unit vectors at right angles.
  Vec3 forward;
  Vec3 right;
  Vec3 up;

  Projection projection;

  /// From the centre to the edge of the shorter side: a tangent in perspective, a length in a parallel projection,
  /// and radians in a fish eye.
  float halfField;

  Bulge bulge;
};

}  // namespace heartloop::world
