#include "world/placement.h"

namespace heartloop::world {
namespace {

/// Where `map` squashes space into a plane, this stands `axis` upright on it again, so that there is an inverse.
/// Points that are 0 along that axis land where they did.
Affine unsquashed(Affine map, int axis) {
  const std::array axes{&map.xAxis, &map.yAxis, &map.zAxis};
  const glm::dvec3 own = *axes[axis];
  const glm::dvec3 upright = glm::cross(glm::dvec3(*axes[(axis + 1) % 3]), glm::dvec3(*axes[(axis + 2) % 3]));
  const double area = glm::length(upright);
  if (area > 0 && std::abs(glm::dot(own, upright)) <= roundingShare * glm::length(own) * area) {
    *axes[axis] = upright / std::sqrt(area);
  }
  return map;
}

}  // namespace

Affine placeOf(const Shape& shape, const Bounds& bounds, const Affine& ofNode) {
  const auto* figure = std::get_if<Figure>(&shape);
  Affine toWorld = figure ? ofNode * figure->placement : ofNode;
  for (int axis = 0; axis < 3; ++axis) {
    const bool flat = bounds.endless() ? axis == 1 : bounds.min[axis] == 0 && bounds.max[axis] == 0;
    if (flat) toWorld = unsquashed(toWorld, axis);
  }
  return toWorld;
}

Coat coatIn(Affine toWorld, const Material& material) {
  if (!material.color.pattern() && !material.bump.pattern()) return {&material, {}, {}, 1};
  for (int axis = 0; axis < 3; ++axis) toWorld = unsquashed(toWorld, axis);
  return {&material, toWorld.inverse(), toWorld, 1 / toWorld.meanScale()};
}

Shortcut shortcutTo(const Shape& shape, const Affine& toWorld, const Affine& toLocal) {
  const auto& [x, y, z, origin] = toWorld;
  if (std::holds_alternative<Plane>(shape)) {
    const Vec3 normal = glm::normalize(glm::dvec3(toLocal.xAxis.y, toLocal.yAxis.y, toLocal.zAxis.y));
    return {Shortcut::Form::plane, normal, glm::dot(normal, origin)};
  }
  const auto* sphere = std::get_if<Sphere>(&shape);
  const float scale = glm::dot(x, x);
  const Vec3 skew(glm::dot(x, y), glm::dot(y, z), glm::dot(z, x));
  const Vec3 stretch = Vec3(scale, glm::dot(y, y), glm::dot(z, z)) - scale;
  if (!sphere || largest(glm::abs(skew) + glm::abs(stretch)) > roundingShare * scale) return {};
  return {Shortcut::Form::ball, origin, sphere->radius * std::sqrt(scale)};
}

}  // namespace heartloop::world
