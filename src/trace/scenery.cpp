#include "trace/scenery.h"

namespace heartloop::world {
namespace {

/// Up to this many bodies, trying each is quicker than setting out through a hierarchy.
constexpr std::size_t fewBodies = 3;

Crowd::Member memberFor(const Stage& stage, Body body) {
  const Object* object = body.isSolid ? nullptr : &stage.objects[body.index];
  const Sphere* sphere = object ? std::get_if<Sphere>(object->shape) : nullptr;
  if (!sphere) return {body, Vec3(0), 0};
  const auto& [x, y, z, center] = object->toWorld;
  const float scale = glm::dot(x, x);
  const Vec3 skew(glm::dot(x, y), glm::dot(y, z), glm::dot(z, x));
  const Vec3 stretch = Vec3(scale, glm::dot(y, y), glm::dot(z, z)) - scale;
  const bool round = largest(glm::abs(skew) + glm::abs(stretch)) < 1e-6F * scale;
  return {body, center, round ? sphere->radius * std::sqrt(scale) : 0};
}

}  // namespace

Crowd::Crowd(const Stage& stage, std::span<const Body> bodies, bool searchable) {
  std::vector<Body> bounded;
  std::vector<Bounds> boxes;
  for (const Body body : bodies) {
    if (searchable && bodies.size() > fewBodies && !stage.boundsOf(body).endless()) {
      bounded.push_back(body);
      boxes.push_back(stage.boundsOf(body));
    } else {
      loose.push_back(memberFor(stage, body));
    }
  }
  hierarchy = buildHierarchy(boxes, 1);
  placed.reserve(bounded.size());
  for (const std::uint32_t index : hierarchy.order) placed.push_back(memberFor(stage, bounded[index]));
}

Scenery::Scenery(const Stage& stage, bool searchable) : stage(stage), bodies(stage, stage.bodies, searchable) {
  solids.reserve(stage.solids.size());
  for (const Solid& solid : stage.solids) {
    const std::span<const Body> parts = solid.parts;
    const std::size_t essential = solid.join == Join::intersection ? parts.size()
                                  : solid.join == Join::difference ? 1
                                                                   : 0;
    solids.push_back(
        {Crowd(stage, parts.first(essential), false).loose, Crowd(stage, parts.subspan(essential), searchable)});
  }
}

}  // namespace heartloop::world
