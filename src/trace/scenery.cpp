#include "trace/scenery.h"

#include <tuple>

namespace heartloop::world {
namespace {

Crowd::Member memberFor(const Stage& stage, Body body) {
  if (body.isSolid) return {body, true, {}};
  const Object& object = stage.objects[body.index];
  // Here every thread can help to build a new model's index. Within a tile, the others would wait for one.
  if (const auto* figure = std::get_if<Figure>(object.shape)) std::ignore = figure->model->index();
  return {body, object.shadows, object.shortcut};
}

}  // namespace

Crowd::Crowd(const Stage& stage, std::span<const Body> bodies, bool searchable) {
  std::vector<Body> bounded;
  std::vector<Bounds> boxes;
  for (const Body body : bodies) {
    if (searchable && !stage.boundsOf(body).endless()) {
      bounded.push_back(body);
      boxes.push_back(stage.boundsOf(body));
    } else {
      endless.push_back(memberFor(stage, body));
    }
  }
  placed.reserve(bounded.size());
  if (bounded.size() > fewBodies) {
    hierarchy = buildHierarchy(boxes, 1);
    for (const std::uint32_t index : hierarchy.order) placed.push_back(memberFor(stage, bounded[index]));
    return;
  }
  std::ranges::stable_sort(bounded, {},
                           [&](Body body) { return glm::distance(stage.boundsOf(body).center(), stage.view.eye); });
  for (const Body body : bounded) {
    const std::size_t place = placed.size();
    placed.push_back(memberFor(stage, body));
    const Bounds& bounds = stage.boundsOf(body);
    for (int axis = 0; axis < 3; ++axis) balls[axis][place] = bounds.center()[axis];
    const bool round = placed.back().shortcut.form == Shortcut::Form::ball;
    balls[3][place] = (round ? largest(bounds.size()) : glm::length(bounds.size())) / 2;
  }
}

Outlook::Outlook(const Crowd& crowd, Vec3 point, Rays rays) {
  const auto addBall = [&](Vec3 center, float radius) {
    const glm::dvec3 toBall = glm::dvec3(center) - glm::dvec3(point);
    const double distance = glm::length(toBall);
    const double sine = radius / distance;
    // A cone is wider by more than rounding can take away, and from inside its ball it takes in every direction.
    cones.push_back(
        sine < 1 ? Cone{toBall / (rays == Rays::leave ? distance : -distance), float(std::sqrt(1 - sine * sine) - 1e-5)}
                 : Cone{Vec3(0), -1});
  };
  if (crowd.hierarchy.branches.empty()) {
    const auto& [x, y, z, radius] = crowd.balls;
    for (std::size_t place = 0; place < crowd.placed.size(); ++place)
      addBall({x[place], y[place], z[place]}, radius[place]);
    return;
  }
  const auto& [left, bottom, back, right, top, front] = crowd.hierarchy.branches.front().planes;
  for (int slot = 0; slot < Hierarchy::width; ++slot) {
    const Bounds box{{left[slot], bottom[slot], back[slot]}, {right[slot], top[slot], front[slot]}};
    if (!box.empty()) addBall(box.center(), glm::length(box.size()) / 2);
  }
}

Scenery::Scenery(const Stage& stage, bool searchable) : stage(stage), bodies(stage, stage.bodies, searchable) {
  if (stage.view.projection != Projection::parallel) fromEye = {bodies, stage.view.eye, Outlook::Rays::leave};
  for (const Lamp& lamp : stage.lamps) {
    toLamps.push_back(lamp.kind == Light::Kind::sun ? Outlook()
                                                    : Outlook(bodies, lamp.position, Outlook::Rays::arrive));
  }
  solids.reserve(stage.solids.size());
  for (const Solid& solid : stage.solids) {
    const std::span<const Body> parts = solid.parts;
    const std::size_t essential = solid.join == Join::intersection ? parts.size()
                                  : solid.join == Join::difference ? 1
                                                                   : 0;
    solids.push_back({{}, Crowd(stage, parts.subspan(essential), searchable)});
    for (const Body part : parts.first(essential)) solids.back().essential.push_back(memberFor(stage, part));
  }
}

}  // namespace heartloop::world
