#include "script/shapes.h"

#include <heartloop/draw/ruler.h>
#include <heartloop/draw/shapes.h>

#include "script/layers.h"

namespace heartloop {
namespace {

Path readHeart(Table& node) { return heartPath(node["size"].factors2({1, 1})); }

Path readCircle(Table& node) { return circlePath(node["radius"].length(1)); }

Path readRect(Table& node) { return rectPath(glm::abs(node["size"].factors2({1, 1})), node["corner"].length(0)); }

Path readArc(Table& node) {
  constexpr double widest = 36000;
  const double from = node["from"].number(180);
  const double to = node["to"].number(0);
  if (std::abs(to - from) > widest) node["to"].expected("an angle within 100 turns of `from`");
  return arcPath(node["radius"].length(1), from, to);
}

Path readLine(Table& node) { return PathBuilder().moveTo(node["from"].vec2({0, 0})).lineTo(node["to"].vec2()).build(); }

Path readPolygon(Table& node) {
  std::vector<Vec2> corners;
  node.forEachChild([&](const Value& corner) {
    corners.push_back(corner.vec2());
    node.run().budget.spendPoints(1);
  });
  return polygonPath(corners);
}

Path readSvgPath(Table& node) {
  const Value data = node.fieldOrItem("data");
  const std::string text(data.string());
  node.run().budget.spendPoints(text.size() / 8);
  const auto parse = [&] { return std::make_shared<const Path>(svgPath(text)); };
  return *node.run().scene.svgPaths.get(text, parse, [&](const auto&) { return 8 * text.size() + 1024; });
}

Path readCurve(Table& node) {
  const Value function = node.item(1);
  return curvePath([&](double u) {
    node.run().budget.spendPoints(1);
    return function.pointAt(u);
  });
}

Path readText(Table& node) { return readLettering(node).outline(); }

struct ShapeKind {
  std::string_view name;
  Path (*read)(Table& node);
};

constexpr ShapeKind shapes[] = {{"heart", readHeart},  {"circle", readCircle}, {"rect", readRect},
                                {"arc", readArc},      {"line", readLine},     {"polygon", readPolygon},
                                {"path", readSvgPath}, {"curve", readCurve},   {"text", readText}};

/// A font's file is looked for as any other. A family's name stays as it is.
std::string readFont(const Value& value) {
  if (!value) return {};
  FileCache& files = value.run().scene.files;
  if (!namesFontFile(value.string())) return std::string(value.string());
  const std::filesystem::path file = files.locate(value.string());
  files.watch(file);
  return file;
}

}  // namespace

std::vector<std::string_view> shapeKinds() {
  std::vector<std::string_view> names;
  for (const ShapeKind& shape : shapes) names.push_back(shape.name);
  return names;
}

std::optional<Path> readShape(Table& node) {
  const ShapeKind* shape = findKind(shapes, node.kind());
  if (shape == nullptr) return std::nullopt;
  return shape->read(node);
}

Lettering readLettering(Table& node) {
  TextStyle style;
  style.size = node["size"].length(style.size);
  style.font = readFont(node["font"]);
  if (const Value along = node["along"]) style.along = readPlacedShape(along);
  style.align = node["align"].choice(style.align, {"left", "center", "right"});
  style.reveal = float(node["reveal"].number(1));
  const std::string words = node.fieldOrItem("text").text();
  node.run().budget.spendPoints(8 * words.size());
  return node.run().scene.typesetter.layOut(words, style);
}

Trim::Trim(const Value& value) {
  if (!value.isTable()) value.expected("{from, to}");
  readTable(value, [&](Table& ends) {
    from_ = ends.fieldOrItem("from").number(from_);
    to_ = ends.fieldOrItem("to", 2).number();
  });
}

Path Trim::of(const Path& outline) const { return Ruler(outline).trimmed(from_, to_); }

}  // namespace heartloop
