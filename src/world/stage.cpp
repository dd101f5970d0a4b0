#include "world/stage.h"

#include <fmt/core.h>
#include <heartloop/core/error.h>

#include "world/geometry.h"
#include "world/placement.h"

namespace heartloop::world {
namespace {

constexpr int piecesInLeaf = 4;

/// What a node gets from those above it.
struct Inherited {
  static constexpr int defaultCoat = 0;

  Affine toWorld = {};
  int coat = defaultCoat;
  bool shadows;
  bool cutter = false;
  bool merged = false;  ///< Whether the bodies found here will be merged anyway.
  Shading shading;
  Style style;
  int segments = 0;
  int depth = 0;
};

bool isFinite(const Affine& map) {
  return std::isfinite(glm::dot(map.xAxis + map.yAxis + map.zAxis + map.origin, Vec3(1)));
}

class Flattener {
 public:
  explicit Flattener(Stage& stage) : stage_(stage) {}

  /// Adds the bodies in `node` to `bodies`.
  void add(const Node& node, Inherited from, std::vector<Body>& bodies) {
    if (++from.depth > Stage::maxNesting) throw Error(fmt::format("groups nest more than {} deep", Stage::maxNesting));
    from.toWorld = from.toWorld * node.transform;
    from.shadows = from.shadows && node.shadows;
    from.shading = node.shading.value_or(from.shading);
    from.style = node.style.value_or(from.style);
    if (node.segments > 0) from.segments = node.segments;
    if (node.material) {
      from.coat = int(stage_.coats.size());
      stage_.coats.push_back(coatIn(from.toWorld, *node.material));
    }
    std::visit([&](const auto& content) { place(content, from, bodies); }, node.content);
  }

  /// Adds `body` to the stage, in parts if nobody could tell.
  void show(Body body) {
    if (body.isSolid && stage_.solids[body.index].join == Join::merger && hidesItsInside(body)) {
      for (const Body part : stage_.solids[body.index].parts) show(part);
    } else {
      stage_.bodies.push_back(body);
      if (!body.isSolid) stage_.objects[body.index].alone = true;
    }
  }

 private:
  void place(const Group& group, const Inherited& from, std::vector<Body>& bodies) {
    if (group.join == Join::group || (group.join == Join::merger && from.merged)) {
      for (const Node& child : group.children) add(child, from, bodies);
      return;
    }
    std::vector<Body> parts;
    bool nothingLeft = false;
    for (const Node& child : group.children) {
      const bool cuts = group.join == Join::difference && !parts.empty();
      Inherited down = from;
      down.cutter = from.cutter != cuts;
      down.merged = true;
      if (cuts || group.join == Join::merger) {
        add(child, down, parts);
        continue;
      }
      std::vector<Body> pieces;
      add(child, down, pieces);
      nothingLeft = nothingLeft || (pieces.empty() && standsForAShape(child));
      join(Join::merger, std::move(pieces), parts);
    }
    if (!nothingLeft) join(group.join, std::move(parts), bodies);
  }

  void place(const Shape& shape, const Inherited& from, std::vector<Body>& bodies) {
    const auto* figure = std::get_if<Figure>(&shape);
    const Extent extent = extentOf(shape);
    const Affine toWorld = placeOf(shape, extent.bounds, from.toWorld);
    const Affine toLocal = toWorld.inverse();
    const Shortcut shortcut = shortcutTo(shape, toWorld, toLocal);
    const bool ball = shortcut.form == Shortcut::Form::ball;
    const Bounds bounds =
        ball && !extent.bounds.empty() ? Bounds::around(shortcut.vector, Vec3(shortcut.size)) : toWorld(extent.bounds);
    if (bounds.empty() || !isFinite(toLocal)) return;

    const Vec3 farthest = bounds.endless() ? glm::abs(toWorld.origin) : glm::max(-bounds.min, bounds.max);
    const float tolerance = roundingShare * largest(farthest);
    Object object{.shape = &shape,
                  .shortcut = shortcut,
                  .toWorld = toWorld,
                  .toLocal = toLocal,
                  .bounds = {bounds.min - tolerance, bounds.max + tolerance},
                  .ownBounds = extent.bounds,
                  .tolerance = figure && figure->sag > 0 ? tolerance + figure->sag * toWorld.meanScale() : tolerance,
                  .deference = 0,
                  .coat = from.coat,
                  .coatCount = 1,
                  .faceCoats = nullptr,
                  .shadows = from.shadows,
                  .opaque = true,
                  .sheet = extent.sheet,
                  .convex = extent.convex,
                  .alone = false,
                  .cutter = from.cutter,
                  .shading = from.shading,
                  .style = from.style,
                  .segments = from.segments};
    if (!extent.pieces.empty())
      object.pieces = std::make_shared<Hierarchy>(buildHierarchy(extent.pieces, piecesInLeaf));
    if (figure && from.coat == Inherited::defaultCoat) dressAsModel(object, *figure->model, from.toWorld);
    object.opaque = std::ranges::all_of(stage_.coatsOf(object),
                                        [](const Coat& coat) { return coat.material->transmit == Vec3(0); });
    object.deference = (!object.opaque ? 6 : object.sheet ? 0 : 3) * roundingShare;
    bodies.push_back({int(stage_.objects.size()), false});
    stage_.objects.push_back(std::move(object));
  }

  /// Gives `object` the materials that come with its model, if any do.
  void dressAsModel(Object& object, const Model& model, const Affine& toWorld) {
    if (model.materials().empty()) return;
    object.coat = int(stage_.coats.size());
    for (const Material& material : model.materials()) stage_.coats.push_back(coatIn(toWorld, material));
    if (model.mesh().materials.empty()) return;
    object.faceCoats = model.mesh().materials.data();
    object.coatCount = int(model.materials().size());
  }

  void place(const Camera& camera, const Inherited& from, std::vector<Body>&) {
    stage_.view = View(camera, from.toWorld);
  }

  void place(const Light& light, const Inherited& from, std::vector<Body>&) {
    const bool sun = light.kind == Light::Kind::sun;
    const float scale = sun ? 1 : from.toWorld.meanScale();
    const Vec3 way = from.toWorld.direction(light.direction);
    const float reach = light.reach * scale;
    if (!(reach > 0) || light.power == 0) return;
    stage_.lamps.push_back({.kind = light.kind,
                            .position = from.toWorld(light.at),
                            .direction = glm::length(way) > 0 ? glm::normalize(way) : Light().direction,
                            .color = linearLight(light.color) * light.power,
                            .fade = sun ? 0 : 1 / (reach * reach),
                            .radius = light.radius * scale,
                            .cosUmbra = float(std::cos(radians(light.umbra))),
                            .cosPenumbra = float(std::cos(radians(light.penumbra))),
                            .shadows = light.shadows});
  }

  void place(const Fog& fog, const Inherited& from, std::vector<Body>&) {
    const float scale = from.toWorld.meanScale();
    stage_.haze = Haze{fog.distance * scale, fog.start * scale, fog.from};
    stage_.sky = linearLight(fog.color);
  }

  /// Adds `parts` to `bodies` as one body, unless they come to nothing.
  void join(Join how, std::vector<Body> parts, std::vector<Body>& bodies) {
    if (parts.empty()) return;
    if (parts.size() == 1) return bodies.push_back(parts.front());
    Bounds bounds = stage_.boundsOf(parts.front());
    for (const Body part : parts) {
      if (how == Join::merger) bounds.add(stage_.boundsOf(part));
      if (how == Join::intersection) bounds = overlap(bounds, stage_.boundsOf(part));
    }
    if (bounds.empty()) return;
    bodies.push_back({int(stage_.solids.size()), true});
    stage_.solids.push_back({how, std::move(parts), bounds});
  }

  /// Lights and cameras take no part in CSG. An empty group does, as a shape with nothing in it.
  static bool standsForAShape(const Node& node) {
    const auto* group = std::get_if<Group>(&node.content);
    if (!group) return std::holds_alternative<Shape>(node.content);
    return group->children.empty() || std::ranges::any_of(group->children, standsForAShape);
  }

  /// Whether no ray can get inside `body`.
  [[nodiscard]] bool hidesItsInside(Body body) const {
    if (body.isSolid) {
      return std::ranges::all_of(stage_.solids[body.index].parts, [&](Body part) { return hidesItsInside(part); });
    }
    const Object& object = stage_.objects[body.index];
    return object.opaque && !mayHoldTheEye(object);
  }

  [[nodiscard]] bool mayHoldTheEye(const Object& object) const {
    const View& view = stage_.view;
    const Bounds& bounds = object.bounds;
    if (view.projection != Projection::parallel) return !overlap(bounds, {view.eye, view.eye}).empty();
    // Parallel rays start from a whole plane.
    if (bounds.endless()) return true;
    const auto [nearest, farthest] = view.depthsOf(bounds);
    return nearest <= 0 && farthest >= 0;
  }

  Stage& stage_;
};

}  // namespace

Stage::Stage(const World& world) : world(world), sky(linearLight(world.sky) * world.sky.a) {
  static const Material plain;
  coats.push_back(coatIn({}, plain));
  Flattener flattener(*this);
  std::vector<Body> found;
  const Inherited top{.shadows = world.shadows, .shading = world.shading, .style = world.style};
  for (const Node& node : world.nodes) flattener.add(node, top, found);
  for (const Body body : found) flattener.show(body);
}

}  // namespace heartloop::world
