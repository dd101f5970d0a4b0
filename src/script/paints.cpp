#include "script/paints.h"

#include <heartloop/formats/picture_file.h>

#include "script/layers.h"

namespace heartloop {
namespace {

std::vector<Color> readStops(Table& node) {
  std::vector<Color> colors;
  node.forEachChild([&](const Value& stop) {
    colors.push_back(stop.color());
    node.run().budget.spendPoints(2);
  });
  if (colors.empty()) node.self().fail("it needs at least one colour");
  return colors;
}

Paint readLinear(Table& node) {
  return LinearGradient{node["from"].vec2({-1, 0}), node["to"].vec2({1, 0}), readStops(node)};
}

Paint readRadial(Table& node) {
  return RadialGradient{node["center"].vec2({0, 0}), node["radius"].length(1), readStops(node)};
}

Paint readImagePaint(Table& node) {
  const Transform placement = readPlacement(node);
  PicturePaint paint = readImage(node).paint;
  paint.placement = placement * paint.placement;
  return paint;
}

struct PaintKind {
  std::string_view name;
  Paint (*read)(Table& node);
};

constexpr PaintKind paints[] = {{"linear", readLinear}, {"radial", readRadial}, {"image", readImagePaint}};

}  // namespace

std::vector<std::string_view> paintKinds() {
  std::vector<std::string_view> names;
  for (const PaintKind& paint : paints) names.push_back(paint.name);
  return names;
}

Paint readPaint(const Value& value) {
  if (value.isColor()) return value.color();
  const PaintKind* paint = findKind(paints, value.kind());
  if (paint == nullptr) value.expected("a colour, `linear`, `radial` or `image`");
  return readTable(value, paint->read);
}

SizedPicture readImage(Table& node) {
  const Value size = node["size"];
  const auto picture = node.fieldOrItem("file").file<Picture>(
      [](const std::filesystem::path& file) { return Picture(loadPicture(file)); },
      [](const Picture& loaded) { return loaded.size().area() * sizeof(Pixel); });
  const Vec2 pixels(picture->size().width, picture->size().height);
  if (!size.isTable())
    return {{picture, Transform::scaling(pixels * size.length(2) / std::max(pixels.x, pixels.y))}, {}};
  const Vec2 box = glm::abs(size.vec2());
  return {{picture, Transform::scaling(pixels * std::max(box.x / pixels.x, box.y / pixels.y))}, box};
}

}  // namespace heartloop
