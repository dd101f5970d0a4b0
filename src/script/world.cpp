#include "script/world.h"

#include <heartloop/raster/raster.h>

#include "script/world_materials.h"
#include "script/world_nodes.h"

namespace heartloop {
namespace {

world::Bounds boundsOf(const world::Node& node, const Value& asked) {
  const auto* group = std::get_if<world::Group>(&node.content);
  if (group && (group->join == world::Join::group || group->children.empty())) {
    world::Bounds bounds;
    for (const world::Node& child : group->children) bounds.add(boundsOf(child, asked));
    return node.transform(bounds);
  }
  const auto* figure = std::get_if<world::Figure>(std::get_if<world::Shape>(&node.content));
  if (figure == nullptr) asked.expected("text, a 2D shape, a mesh or a group of them");
  return figure->model ? (node.transform * figure->placement)(figure->model->bounds()) : world::Bounds{};
}

}  // namespace

std::vector<std::string_view> worldKinds() {
  std::vector<std::string_view> names = spaceKinds();
  std::ranges::copy(textureKinds(), std::back_inserter(names));
  return names;
}

Vec3 measure(const Value& value) {
  MaterialReader materials;
  world::Node node;
  readNode(value, materials, node);
  const world::Bounds bounds = boundsOf(node, value);
  return bounds.empty() ? Vec3(0) : bounds.size();
}

std::shared_ptr<const Layer> readWorld(Table& node) {
  using world::World;
  Run& run = node.run();
  run.budget.spendWorld();
  const SceneOptions& options = run.scene.options;

  World world;
  world.renderer = node["renderer"].choice(world.renderer, {"trace", "raster"});
  world.sky = node["sky"].color(run.background);
  world.bounces = node["bounces"].integer(world.bounces, 0, World::maxBounces);
  world.samples = node["samples"].integer(world.samples, 1, World::maxSamples);
  if (options.renderer) world.renderer = *options.renderer;
  if (options.samples) world.samples = *options.samples;

  MaterialReader materials;
  world::Node root{readChildren(node, materials)};
  readLook(node, materials, root);
  world.shadows = root.shadows;
  world.shading = root.shading.value_or(world.shading);
  world.style = root.style.value_or(world.style);
  world.nodes.push_back(std::move(root));
  return world::layerOf(std::move(world), run.scene.rasterCache);
}

}  // namespace heartloop
