#include "script/world_meshes.h"

#include <heartloop/formats/obj.h>

namespace heartloop {
namespace {

constexpr float creaseDegrees = 40;

/// With its hierarchy, roughly.
constexpr std::size_t bytesForTriangle = 100;

world::Material materialFrom(const ObjMaterial& mtl, SceneResources& scene) {
  world::Material material{.color = mtl.color,
                           .specular = mtl.specular,
                           .shininess = mtl.shininess,
                           .reflect = mtl.reflect,
                           .transmit = Vec3(1 - mtl.opacity),
                           .ior = mtl.ior};
  if (mtl.picture.empty()) return material;
  try {
    material.color = world::Texture({world::Image{loadBitmap(scene.files, mtl.picture), mtl.repeat}});
  } catch (const Error& error) {
    if (scene.options.warn) scene.options.warn(error.what() + std::string("; the mesh is drawn without that picture"));
  }
  return material;
}

/// The two ways to shade one file are two types, so that the FileCache holds them apart.
template <bool smooth>
struct LoadedMesh {
  world::Model model;
  Vec3 origin;
};

template <bool smooth>
world::Figure loadFigure(const Value& name) {
  SceneResources& scene = name.run().scene;
  const auto load = [&](const std::filesystem::path& file) {
    ObjFile obj = loadObj(file, {scene.options.warn, [&](const auto& source) { scene.files.watch(source); }});
    std::vector<world::Material> materials;
    materials.reserve(obj.materials.size());
    for (const ObjMaterial& mtl : obj.materials) materials.push_back(materialFrom(mtl, scene));
    if (smooth) obj.mesh = smoothed(obj.mesh, creaseDegrees);
    return LoadedMesh<smooth>{world::Model(std::move(obj.mesh), std::move(materials)), obj.origin};
  };
  const auto loaded = name.file<LoadedMesh<smooth>>(
      load, [](const auto& mesh) { return mesh.model.mesh().triangles.size() * bytesForTriangle; });
  return {{loaded, &loaded->model}, world::Affine::translation(loaded->origin)};
}

}  // namespace

Content readMesh(Table& node) {
  const Value fit = node["fit"];
  const bool smooth = node["smooth"].boolean(false);
  const Value file = node.fieldOrItem("file");
  const world::Figure figure = smooth ? loadFigure<true>(file) : loadFigure<false>(file);
  return fit ? world::fitted(figure.model, fit.length()) : figure;
}

}  // namespace heartloop
