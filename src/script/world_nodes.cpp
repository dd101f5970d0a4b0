#include "script/world_nodes.h"

#include "script/world_forms.h"
#include "script/world_meshes.h"
#include "script/world_optics.h"
#include "script/world_outlines.h"
#include "world/geometry.h"

namespace heartloop {
namespace {

world::Affine readPlacement3(Table& node, Vec3 home = Vec3(0)) {
  const Value rotate = node["rotate"];
  const Vec3 degrees = rotate.isNumber() ? Vec3(0, 0, rotate.number()) : rotate.vec3(Vec3(0));
  return world::Affine::placing(node["at"].vec3(home), degrees, node["scale"].factors3(Vec3(1)));
}

void addBalls(Table& node, const world::Affine& parent, world::Blob& blob) {
  node.forEachChild([&](const Value& child) {
    const bool isGroup = child.kind() == "group";
    if (!isGroup && child.kind() != "sphere") child.expected("a `sphere`, or a `group` of them");
    readTable(child, [&](Table& part) {
      if (const Value material = part["material"]) material.fail("a blob has one material; give it to the `blob`");
      const Vec3 scale = glm::abs(part["scale"].factors3(Vec3(1)));
      if (scale != Vec3(scale.x)) part["scale"].fail("a blob's spheres stay round; stretch the whole `blob`");
      const world::Affine place = parent * readPlacement3(part);
      if (isGroup) return addBalls(part, place, blob);
      blob.balls.push_back({place.origin, part["radius"].length(1) * place.meanScale()});
    });
  });
}

world::Shape readSolid(Table& node, MaterialReader& materials, world::Shape shape) {
  fillIn(formOf(shape), node, materials);
  if (auto* blob = std::get_if<world::Blob>(&shape)) addBalls(node, {}, *blob);
  return shape;
}

struct SpaceKind {
  std::string_view name;
  Content (*read)(Table& node);
  Vec3 home{0, 0, 0};  ///< Where it stands without an `at`.
};

constexpr SpaceKind spaceNodes[] = {{"mesh", readMesh},   {"camera", readCamera, {0, 0, 5}},
                                    {"light", readLight}, {"spot", readSpot},
                                    {"sun", readSun},     {"fog", readFog}};

struct JoinKind {
  std::string_view name;
  world::Join join;
};

constexpr JoinKind joins[] = {{"group", world::Join::group},
                              {"union", world::Join::merger},
                              {"intersection", world::Join::intersection},
                              {"difference", world::Join::difference}};

void readFields(Table& node, MaterialReader& materials, world::Node& into) {
  node.run().budget.spendWorldNode();
  Vec3 home(0);
  if (const auto* blank = findKind(blankShapes(), node.kind())) {
    into.content = readSolid(node, materials, blank->thing);
  } else if (const SpaceKind* kind = findKind(spaceNodes, node.kind())) {
    into.content = kind->read(node);
    home = kind->home;
  } else if (const JoinKind* join = findKind(joins, node.kind())) {
    into.content.emplace<world::Group>(readChildren(node, materials)).join = join->join;
  } else if (!readOutline(node, into)) {
    node.self().fail(isTexture(node.kind()) ? "it is a texture; give it to a shape as its `material`"
                                            : "it cannot stand inside a `world`");
  }
  into.transform = readPlacement3(node, home);
  readLook(node, materials, into);
}

}  // namespace

std::vector<std::string_view> spaceKinds() {
  std::vector<std::string_view> names;
  for (const auto& blank : blankShapes()) names.push_back(blank.name);
  for (const SpaceKind& kind : spaceNodes) names.push_back(kind.name);
  for (const JoinKind& join : std::span(joins).subspan(1)) names.push_back(join.name);
  return names;
}

world::Group readChildren(Table& node, MaterialReader& materials) {
  world::Group group;
  node.forEachChild([&](const Value& child) { readNode(child, materials, group.children.emplace_back()); });
  return group;
}

void readNode(const Value& value, MaterialReader& materials, world::Node& into) {
  if (value.kind().empty()) value.expected("a shape, a group, a camera or a light");
  readTable(value, [&](Table& node) { readFields(node, materials, into); });
}

void readLook(Table& node, MaterialReader& materials, world::Node& into) {
  if (const Value material = node["material"]) into.material = materials.read(material);
  into.shadows = node["shadows"].boolean(true);
  if (const Value shading = node["shading"]) {
    into.shading = shading.choice(world::Shading::phong, {"flat", "gouraud", "phong"});
  }
  if (const Value style = node["style"]) {
    into.style = style.choice(world::Style::shaded, {"shaded", "wireframe", "mixed"});
  }
  if (const Value segments = node["segments"]) into.segments = segments.integer(0, 3, maxSegments);
}

}  // namespace heartloop
