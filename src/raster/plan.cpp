#include "raster/plan.h"

#include <fmt/core.h>
#include <heartloop/core/error.h>

namespace heartloop::world {
namespace {

/// How many pixels an outline may be off and still look round. Without anti-aliasing, any error flips whole pixels.
float roundError(const Screen& screen) { return screen.zoom > 1 ? 0.3F : 0.1F; }

/// The same where facets are meant to show.
constexpr float facetedError = 0.8F;

bool showsFacets(const Object& object) { return object.shading == Shading::flat || object.style != Style::shaded; }

bool anyMaterial(const Stage& stage, const Object& object, bool (*test)(const Material&)) {
  return std::ranges::any_of(stage.coatsOf(object), [&](const Coat& coat) { return test(*coat.material); });
}

bool turnsRays(const Material& material) {
  return material.reflect > 0 || (largest(material.transmit) > 0 && !isVeil(material));
}

bool isBumpy(const Material& material) { return material.bump.pattern() != nullptr; }

bool lacksMesh(const Stage& stage, const Screen& screen, Body body) {
  if (body.isSolid) return true;
  const Object& object = stage.objects[body.index];
  const bool isPlanet = std::holds_alternative<Sphere>(*object.shape) && object.segments == 0 && !showsFacets(object) &&
                        segmentsFor(object, screen, roundError(screen)) > maxChosenSegments;
  return isPlanet || std::holds_alternative<Blob>(*object.shape);
}

/// Where the mesh of a plane must lie to reach from under the eye to the horizon.
ClipMap reachingHorizon(const Object& plane, const Screen& screen) {
  const glm::dvec3 eye = plane.toLocal(screen.view.eye);
  const double field = screen.parallel ? Screen::guard / screen.scale * plane.toLocal.meanScale() : 0;
  const double reach = 1e6 * (std::abs(eye.y) + field);
  const ClipMap map = screen.clipMapOf(plane.toWorld);
  return {map[0] * reach, map[1], map[2] * reach, map * glm::dvec4(eye.x, 0, eye.z, 1)};
}

Piece pieceOf(const Stage& stage, const Screen& screen, int index, const Figure& figure) {
  const Object& object = stage.objects[index];
  const bool endless = std::holds_alternative<Plane>(*object.shape);
  const bool wire = object.style == Style::wireframe;
  const bool given = std::holds_alternative<Figure>(*object.shape);
  const Affine toWorld = object.toWorld * figure.placement;
  const ClipMap toClip = endless ? reachingHorizon(object, screen) : screen.clipMapOf(toWorld);
  // Only the part of a plane that is closest to the eye tells how large things are.
  const float height = std::abs(glm::dot(object.shortcut.vector, screen.view.eye) - object.shortcut.size);
  const auto [nearest, farthest] = endless ? std::pair(0.0F, height) : screen.view.depthsOf(object.bounds);

  // Neither a plane nor a line has the vertices to be lit at, and bumps lie between them.
  const bool bySample = endless || wire || (object.shading == Shading::gouraud && anyMaterial(stage, object, isBumpy));
  const Shading shading = bySample ? Shading::phong : object.shading;
  const bool clear = largest(stage.coats[object.coat].material->transmit) > 0;
  return {.object = index,
          .model = figure.model,
          .wires = object.style == Style::shaded || endless ? nullptr : figure.model->wires().data(),
          .toWorld = toWorld,
          .toLocal = toWorld.inverse(),
          .toClip = toClip,
          .roughlyToClip = {toClip[0], toClip[1], toClip[2], toClip[3]},
          .near = screen.parallel ? 0 : std::max(1e-6 * farthest, 1e-30),
          .shading = shading,
          .style = object.style,
          .endless = endless,
          .unclipped = !endless && screen.holds(object.bounds),
          .twoSided = given || clear || object.sheet || nearest <= 0,
          .mirrored = toWorld.determinant() < 0};
}

}  // namespace

Plan::Plan(const Stage& stage, const Screen& screen, Tessellator& tessellator) {
  bool hasOwnLook = false;
  for (const Body body : stage.bodies) {
    if (lacksMesh(stage, screen, body)) {
      needsRays = true;
      continue;
    }
    const Object& object = stage.objects[body.index];
    needsRays = needsRays || anyMaterial(stage, object, turnsRays);
    hasOwnLook = hasOwnLook || object.shading != Shading::phong || object.style != Style::shaded || object.segments > 0;
  }
  leftToTracer = needsRays && !hasOwnLook;
  if (leftToTracer) return;

  pieces.reserve(stage.bodies.size());
  for (const Body body : stage.bodies) {
    add(stage, screen, tessellator, body);
    leftToTracer = !hasOwnLook && triangleCount_ > manyTriangles;
    if (leftToTracer) return;
    if (triangleCount_ > maxTriangles)
      throw Error(fmt::format("the z-buffer draws at most {} triangles at once", maxTriangles));
  }
}

void Plan::add(const Stage& stage, const Screen& screen, Tessellator& tessellator, Body body) {
  const Rect area = screen.cover(stage.boundsOf(body));
  if (lacksMesh(stage, screen, body)) {
    meshless.push_back(body);
    meshlessArea = unite(meshlessArea, area);
    return;
  }
  const Object& object = stage.objects[body.index];
  const int round = std::min(segmentsFor(object, screen, roundError(screen)), maxChosenSegments);
  const int chosen = showsFacets(object) ? std::min(segmentsFor(object, screen, facetedError), round) : round;
  const int segments = object.segments > 0 && round > 0 ? object.segments : chosen;
  const bool faceted = segments < round;
  const bool given = std::holds_alternative<Figure>(*object.shape);
  if (object.style == Style::wireframe) wireObjects_.push_back(body.index);
  if (area.empty() && !faceted) return;

  const Figure figure = tessellator.figureOf(*object.shape, given && !faceted ? 0 : segments);
  if (faceted) facetedObjects_.emplace_back(body.index, figure);
  if (area.empty()) return;
  Piece& piece = pieces.emplace_back(pieceOf(stage, screen, body.index, figure));
  piece.lifted = faceted ? piece.shading != Shading::flat : !given || piece.shading == Shading::gouraud;
  triangleCount_ += piece.mesh().triangles.size();
}

Stage Plan::forRays(const Stage& stage) const {
  Stage copy = stage;
  for (const auto& [index, shape] : facetedObjects_) {
    Object& object = copy.objects[index];
    object.shape = &shape;
    object.shortcut = {};
    object.ownBounds = std::get<Figure>(shape).model->bounds();
    object.toWorld = object.toWorld * std::get<Figure>(shape).placement;
    object.toLocal = object.toWorld.inverse();
  }
  for (const int index : wireObjects_) copy.objects[index].shadows = false;
  if (!needsRays) std::erase_if(copy.bodies, [&](Body body) { return !copy.objects[body.index].shadows; });
  return copy;
}

}  // namespace heartloop::world
