#include "script/layers.h"

#include <heartloop/draw/shapes.h>

#include "script/paints.h"
#include "script/shapes.h"
#include "script/world.h"

namespace heartloop {
namespace {

constexpr float defaultStrokeWidth = 0.02F;

/// How an outline is coloured. It has a fill, a stroke or both.
struct Ink {
  std::optional<Paint> fill;
  std::optional<Paint> stroke;
  std::optional<float> width;
  std::optional<Trim> trim;

  explicit Ink(Table& node) {
    if (const Value value = node["fill"]) fill = readPaint(value);
    if (const Value value = node["stroke"]) stroke = readPaint(value);
    if (const Value value = node["width"]) width = value.length();
    const bool hasArea = node.kind() != "line";
    if (!hasArea && !stroke) stroke = fill;
    if (!hasArea) fill.reset();
    if (const Value value = node["trim"]) {
      trim.emplace(value);
      if (fill && !stroke) value.fail("it trims the `stroke`, and there is none");
    }
    if (!fill && !stroke) (hasArea && !trim ? fill : stroke) = colors::white;
  }

  /// Takes `opacity` into a lone colour, which is much quicker than fading a group. Returns what is left to apply.
  float absorb(float opacity) {
    std::optional<Paint>& lone = fill ? fill : stroke;
    Color* color = lone && !(fill && stroke) ? std::get_if<Color>(&*lone) : nullptr;
    if (color == nullptr) return opacity;
    color->a *= opacity;
    return 1;
  }

  [[nodiscard]] Path trimmed(const Path& path) const { return trim ? trim->of(path) : path; }

  void drawStroke(Canvas& canvas, const Path& path, const Transform& transform) const {
    if (stroke) canvas.stroke(trimmed(path), *stroke, width.value_or(defaultStrokeWidth), transform);
  }
};

/// The fields that every 2D node has.
struct Staging {
  Transform transform;
  Effects effects;

  Staging(Table& node, const Transform& parent) : transform(parent * readPlacement(node)) {
    effects.opacity = std::clamp(float(node["opacity"].number(1)), 0.0F, 1.0F);
    effects.hue = float(node["hue"].number(0));
    const auto radius = [&](const Value& r) { return r ? r.length() * transform.meanScale() : 0; };
    effects.glow = radius(node["glow"]);
    effects.blur = radius(node["blur"]);
    if (const Value clip = node["clip"]) effects.clip = readPlacedShape(clip).transformed(transform);
  }

  template <class Draw>
  void show(Canvas& canvas, const Draw& draw) const {
    if (effects.opacity == 1 && effects.hue == 0 && effects.glow == 0 && effects.blur == 0 && !effects.clip)
      return draw();
    canvas.group(effects, draw);
  }
};

void drawNode(const Value& value, Canvas& canvas, const Transform& parent);

void drawChildren(Table& node, Canvas& canvas, Staging& staging) {
  staging.show(canvas,
               [&] { node.forEachChild([&](const Value& child) { drawNode(child, canvas, staging.transform); }); });
}

void drawShape(Table& node, const Path& path, Canvas& canvas, Staging& staging) {
  Ink ink(node);
  if (staging.effects.glow == 0) staging.effects.opacity = ink.absorb(staging.effects.opacity);
  staging.show(canvas, [&] {
    if (ink.fill) canvas.fill(path, *ink.fill, staging.transform);
    if (!ink.stroke) return;
    if (ink.width || node.kind() != "line") return ink.drawStroke(canvas, path, staging.transform);
    for (const Contour& piece : ink.trimmed(path).contours(1)) {
      canvas.hairline(piece.points.front(), piece.points.back(), *ink.stroke, staging.transform);
    }
  });
}

void drawText(Table& node, Canvas& canvas, Staging& staging) {
  const Ink ink(node);
  const Lettering lettering = readLettering(node);
  staging.show(canvas, [&] {
    lettering.draw(canvas, ink.fill.value_or(colors::transparent), staging.transform);
    if (ink.stroke) ink.drawStroke(canvas, lettering.outline(), staging.transform);
  });
}

void drawImage(Table& node, Canvas& canvas, Staging& staging) {
  const SizedPicture image = readImage(node);
  staging.show(canvas, [&] {
    if (image.box) return canvas.fill(rectPath(*image.box), image.paint, staging.transform);
    canvas.picture(image.paint.picture, staging.transform * image.paint.placement);
  });
}

void drawWorld(Table& node, Canvas& canvas, Staging& staging) {
  const std::shared_ptr<const Layer> world = readWorld(node);
  staging.show(canvas, [&] { canvas.layer(world, staging.transform); });
}

struct LayerKind {
  std::string_view name;
  void (*draw)(Table& node, Canvas& canvas, Staging& staging);
};

/// Besides the plain shapes.
constexpr LayerKind layers[] = {
    {"group", drawChildren}, {"text", drawText}, {"image", drawImage}, {"world", drawWorld}};

void drawNode(const Value& value, Canvas& canvas, const Transform& parent) {
  if (!value.isTable()) value.expected("something to draw");
  readTable(value, [&](Table& node) {
    if (node.kind().empty()) value.expected("something to draw");
    Staging staging(node, parent);
    if (const LayerKind* layer = findKind(layers, node.kind())) return layer->draw(node, canvas, staging);
    if (const std::optional<Path> path = readShape(node)) return drawShape(node, *path, canvas, staging);
    const std::vector<std::string_view> solids = worldKinds();
    const bool isSolid = std::ranges::find(solids, node.kind()) != solids.end();
    node.self().fail(isSolid ? "it belongs inside a `world`" : "it cannot be drawn as a layer");
  });
}

}  // namespace

std::vector<std::string_view> nodeKinds() {
  std::vector<std::string_view> names{"scene"};
  for (const LayerKind& layer : layers) names.push_back(layer.name);
  for (const auto& more : {shapeKinds(), paintKinds(), worldKinds()})
    names.insert(names.end(), more.begin(), more.end());
  return names;
}

void drawGroup(Table& node, Canvas& canvas) {
  Staging staging(node, {});
  drawChildren(node, canvas, staging);
}

Transform readPlacement(Table& node) {
  Transform placement = Transform::scaling(node["scale"].factors2({1, 1}));
  if (const Value rotate = node["rotate"]) placement = Transform::rotation(rotate.number()) * placement;
  placement.origin = node["at"].vec2({0, 0});
  return placement;
}

Path readPlacedShape(const Value& value) {
  if (value.kind().empty()) value.expected("a shape");
  return readTable(value, [&](Table& node) {
    // A shape that is also drawn has paints and effects, which mean nothing here.
    const Transform placement = Staging(node, {}).transform;
    const std::optional<Path> path = readShape(node);
    if (!path) value.expected("a shape");
    const Ink unused(node);
    return path->transformed(placement);
  });
}

}  // namespace heartloop
