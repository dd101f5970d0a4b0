#include "world/view.h"

namespace heartloop::world {
namespace {

float halfFieldOf(const Camera& camera, float scale) {
  if (camera.projection == Projection::parallel) return camera.span / 2 * scale;
  const double angle = radians(camera.fov) / 2;
  return float(camera.projection == Projection::fisheye ? angle : std::tan(angle));
}

}  // namespace

View::View(const Camera& camera, const Affine& toWorld)
    : eye(toWorld(camera.at)),
      projection(camera.projection),
      halfField(halfFieldOf(camera, toWorld.meanScale())),
      bulge(camera.bulge) {
  const glm::dvec3 sight = toWorld.direction(camera.lookAt - camera.at);
  const glm::dvec3 ahead = glm::length(sight) > 0 ? glm::normalize(sight) : glm::dvec3(0, 0, -1);

  // Looking straight down or up, it is as if the camera had tilted there from looking along −z.
  glm::dvec3 side(1, 0, 0);
  for (const glm::dvec3 top : {glm::dvec3(toWorld.direction(camera.up)), {0, 1, 0}, {0, 0, ahead.y}}) {
    side = glm::cross(ahead, top);
    if (glm::length(side) > 1e-6 * glm::length(top)) break;
  }
  forward = ahead;
  right = glm::normalize(side);
  up = glm::cross(right, forward);
}

std::pair<float, float> View::depthsOf(const Bounds& bounds) const {
  const float middle = glm::dot(bounds.center() - eye, forward);
  const float reach = glm::dot(bounds.size() / 2.0F, glm::abs(forward));
  return {middle - reach, middle + reach};
}

}  // namespace heartloop::world
