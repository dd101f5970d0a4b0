#include "script/world.h"

#include <heartloop/trace/trace.h>

#include "script/world_materials.h"
#include "script/world_nodes.h"

namespace heartloop {

std::vector<std::string_view> worldKinds() {
  std::vector<std::string_view> names = spaceKinds();
  std::ranges::copy(textureKinds(), std::back_inserter(names));
  return names;
}

std::shared_ptr<const Layer> readWorld(Table& node) {
  using world::World;
  const Run& run = node.run();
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
  return world::traced(std::move(world));
}

}  // namespace heartloop
