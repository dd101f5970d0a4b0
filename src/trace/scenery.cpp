#include "trace/scenery.h"

namespace heartloop::world {
namespace {

/// Up to this many bodies, trying each is quicker than setting out through a hierarchy.
constexpr std::size_t fewBodies = 12;

Crowd::Member memberFor(const Stage& stage, Body body) {
  if (body.isSolid) return {body, true, {}};
  return {body, stage.objects[body.index].shadows, stage.objects[body.index].shortcut};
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
  std::ranges::stable_sort(loose, {}, [&](const Member& member) {
    const Bounds& bounds = stage.boundsOf(member.body);
    return bounds.endless() ? 0 : glm::distance(bounds.center(), stage.view.eye);
  });
  hierarchy = buildHierarchy(boxes, 1);
  hasBoxes = !boxes.empty() || std::ranges::any_of(loose, [](const Member& member) {
    return member.shortcut.form == Shortcut::Form::none;
  });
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
    solids.push_back({{}, Crowd(stage, parts.subspan(essential), searchable)});
    for (const Body part : parts.first(essential)) solids.back().essential.push_back(memberFor(stage, part));
  }
}

}  // namespace heartloop::world
