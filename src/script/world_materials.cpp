#include "script/world_materials.h"

#include <heartloop/draw/renderer.h>
#include <heartloop/formats/picture_file.h>

#include "script/layers.h"
#include "script/world_forms.h"
#include "world/pattern.h"

namespace heartloop {
namespace {

using world::Bitmap;
using world::Material;
using world::Texture;

constexpr int maxDrawingSide = 4096;

std::size_t bytesOf(const Bitmap& bitmap) { return bitmap.texels().size() * sizeof(bitmap.texels()[0]); }

world::Pattern wrap(Table& node, std::shared_ptr<const Bitmap> bitmap) {
  return {world::Image{std::move(bitmap), node["times"].factors2({1, 1})}};
}

world::Pattern readImageTexture(Table& node) {
  const Value file = node.fieldOrItem("file");
  FileCache& files = node.run().scene.files;
  const auto load = [&] { return loadBitmap(files, files.locate(file.string())); };
  return wrap(node, file.blame([&] { return node.run().budget.offTheClock(load); }));
}

/// A picture that the scene paints itself, with 2D nodes.
world::Pattern readDrawing(Table& node) {
  const Value size = node["size"];
  const Vec2 sides = glm::round(size.factors2({512, 512}));
  if (std::min(sides.x, sides.y) < 1 || std::max(sides.x, sides.y) > maxDrawingSide) {
    size.fail("each side is from 1 to " + std::to_string(maxDrawingSide) + " pixels");
  }
  Canvas canvas({int(sides.x), int(sides.y)}, node.run().budget.stop());
  node.run().budget.spendPoints(canvas.size().area() / 2);
  canvas.setBackground(node["background"].color(colors::white));
  drawGroup(node, canvas);
  if (canvas.hasLayers()) node.self().fail("it holds 2D nodes, and cannot hold a `world`");

  const Picture picture(render(canvas));
  const auto make = [&] { return std::make_shared<const Bitmap>(picture.pixels()); };
  const auto weigh = [](const auto& bitmap) { return bytesOf(*bitmap); };
  return wrap(node, node.run().scene.drawings.get(picture.fingerprint(), make, weigh));
}

world::Pattern readPattern(Table& node, MaterialReader& reader) {
  if (node.kind() == "image") return readImageTexture(node);
  if (node.kind() == "drawing") return readDrawing(node);
  world::Pattern pattern = findKind(blankPatterns(), node.kind())->thing;
  fillIn(formOf(pattern), node, reader);
  return pattern;
}

Vec3 readTransmit(const Value& value) {
  if (value.isColor() && !value.isTable()) return world::linearLight(value.color());
  const Vec3 transmit = value.factors3(Vec3(0));
  constexpr float rounding = 1e-6F;
  const Vec3 held = glm::clamp(transmit, 0.0F, 1.0F);
  if (glm::distance(held, transmit) > rounding) value.expected("a number from 0 to 1, or {r, g, b} of them");
  return held;
}

Material readMaterial(Table& table, MaterialReader& reader) {
  Material material;
  const auto amount = [&](std::string_view name, float& field) { field = table[name].length(field); };
  const auto share = [&](std::string_view name, float& field) { field = float(table[name].number(field, 0, 1)); };
  material.color = reader.readTexture(table.fieldOrItem("color"), material.color);
  amount("ambient", material.ambient);
  amount("diffuse", material.diffuse);
  amount("specular", material.specular);
  amount("shininess", material.shininess);
  amount("reflect", material.reflect);
  amount("blur", material.blur);
  material.transmit = readTransmit(table["transmit"]);
  material.ior = readSize(table["ior"], material.ior);
  material.bump = reader.readTexture(table["bump"], material.bump);
  material.bumpDepth = float(table["bump_depth"].number(material.bumpDepth));
  material.model = table["model"].choice(material.model, {"phong", "cook-torrance"});
  share("roughness", material.roughness);
  share("metallic", material.metallic);
  return material;
}

std::shared_ptr<const Material> makeMaterial(const Value& value, MaterialReader& reader) {
  const bool isPlainTable = value.isTable() && value.kind().empty() && !value.isVector();
  if (!isPlainTable) return std::make_shared<const Material>(Material{reader.readTexture(value, {})});
  return readTable(value, [&](Table& table) { return std::make_shared<const Material>(readMaterial(table, reader)); });
}

}  // namespace

std::vector<std::string_view> textureKinds() {
  std::vector<std::string_view> names{"drawing"};
  for (const auto& blank : blankPatterns()) names.push_back(blank.name);
  return names;
}

bool isTexture(std::string_view kind) {
  return kind == "image" || kind == "drawing" || findKind(blankPatterns(), kind);
}

float readSize(const Value& value, float fallback) {
  const auto size = float(value.number(fallback));
  if (size <= 0) value.expected("a number above 0");
  return size;
}

std::shared_ptr<const Bitmap> loadBitmap(FileCache& files, const std::filesystem::path& file) {
  return files.get<Bitmap>(
      file, [](const std::filesystem::path& found) { return Bitmap(loadPicture(found)); }, bytesOf);
}

std::shared_ptr<const Material> MaterialReader::read(const Value& value) {
  const void* identity = value.identity();
  if (identity == nullptr) return makeMaterial(value, *this);
  Known& known = known_[reinterpret_cast<std::uintptr_t>(identity) % known_.size()];
  if (known.identity != identity) known = {identity, makeMaterial(value, *this)};
  return known.material;
}

Texture MaterialReader::readTexture(const Value& value, const Texture& fallback) {
  if (!value) return fallback;
  if (value.isColor()) return value.color();
  if (const auto known = textures_.find(value.identity()); known != textures_.end()) return known->second;
  if (!isTexture(value.kind())) value.expected("a colour, or a texture such as `checker`");
  return textures_[value.identity()] = readTable(value, [&](Table& node) { return Texture(readPattern(node, *this)); });
}

}  // namespace heartloop
