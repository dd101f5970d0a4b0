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

/// Samples a function of u, more closely where it bends.
class CurveSampler {
 public:
  explicit CurveSampler(const Value& function) : function_(function) {}

  Path sample() {
    // Uneven steps, which no wiggle can fall in time with.
    constexpr int steps = 96;
    const auto place = [](int step) { return (step + (step % steps == 0 ? 0 : 0.3 * std::sin(step * step))) / steps; };
    std::array<Vec2, steps + 1> points{};
    Box bounds;
    for (int step = 0; step <= steps; ++step) bounds.add(points[step] = function_.pointAt(place(step)));
    tolerance_ = glm::length(bounds.size()) * 5e-5F;
    pen_.moveTo(points[0]);
    for (int step = 0; step < steps; ++step) follow(place(step), place(step + 1), points[step + 1], 0);
    return pen_.build();
  }

 private:
  static constexpr int maxHalvings = 10;
  static constexpr float split = 0.46F;  ///< Off centre, where an S-bend or a whole wave would look straight.

  void follow(double from, double to, Vec2 end, int halvings) {
    const double half = from + (to - from) * split;
    const Vec2 middle = function_.pointAt(half);
    function_.run().budget.spendPoints(1);
    // Using the middle too leaves a quarter of its distance from the chord.
    if (halvings == maxHalvings || glm::distance(middle, glm::mix(pen_.position(), end, split)) <= 4 * tolerance_) {
      pen_.lineTo(middle).lineTo(end);
      return;
    }
    follow(from, half, middle, halvings + 1);
    follow(half, to, end, halvings + 1);
  }

  Value function_;
  PathBuilder pen_;
  float tolerance_ = 0;
};

Path readCurve(Table& node) { return CurveSampler(node.item(1)).sample(); }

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
