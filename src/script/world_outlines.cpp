#include "script/world_outlines.h"

#include "draw/stroke.h"
#include "script/shapes.h"
#include "script/world_cutout.h"

namespace heartloop {
namespace {

using world::Affine;

/// Gives outlines their thickness.
class Mould {
 public:
  explicit Mould(Table& node) : run_(node.run()), depth_(node["depth"].length(0)) {
    const Value width = node["width"];
    if (const Value trim = node["trim"]) trim_.emplace(trim);
    if (width || trim_ || node["stroke"] || node.kind() == "line") width_ = width.length(0.02F);
  }

  [[nodiscard]] world::Figure cast(const Path& outline) const {
    run_.budget.checkTime();
    world::Figure figure =
        run_.scene.extruder.extrude(width_ ? bandAlong(trim_ ? trim_->of(outline) : outline) : outline, depth_);
    if (figure.model) run_.budget.spendTriangles(figure.model.get(), figure.model->mesh().triangles.size());
    return figure;
  }

 private:
  [[nodiscard]] Path bandAlong(const Path& line) const {
    if (line.empty() || *width_ == 0) return {};
    const float tolerance = std::max(*width_ / 200, glm::length(line.bounds().size()) * 2e-4F);
    PathBuilder band;
    for (const Contour& contour : strokeOutline(line.contours(tolerance), *width_ / 2, tolerance)) {
      run_.budget.spendPoints(contour.points.size());
      band.add(contour);
    }
    return band.build();
  }

  Run& run_;
  float depth_;
  std::optional<float> width_;
  std::optional<Trim> trim_;
};

/// Rolls the x axis round a ring about y, and gives the place on it of what stood upright at `x`.
Affine ontoRing(float x, float radius) {
  const float degrees = x / radius / float(radians(1));
  return Affine::rotation({0, degrees, 0}) * Affine::translation({-x, 0, radius});
}

Content readSolidText(Table& node) {
  const Lettering lettering = readLettering(node);
  const Mould mould(node);
  const Value around = node["around"];
  const float radius = readSize(around, 1);
  world::Group letters;
  const auto add = [&](const Path& outline, std::shared_ptr<const world::Material> material = {}) {
    if (outline.empty()) return;
    if (around) node.run().budget.spendWorldNode();
    const Affine place = around ? ontoRing(outline.bounds().center().x, radius) : Affine{};
    letters.children.push_back({mould.cast(outline), place, std::move(material)});
  };
  for (const Path& piece : around ? lettering.glyphs : std::vector{lettering.outline()}) add(piece);
  for (const Lettering::Emoji& emoji : lettering.emoji) {
    const auto cut = [&] { return std::make_shared<const Cutout>(emoji.picture->pixels()); };
    const auto cutout = node.run().scene.cutouts.get(emoji.picture->fingerprint(), cut);
    add(cutout->outline.transformed(emoji.placement), cutout->material);
  }
  return letters;
}

Content readRoundedHeart(Table& node) {
  world::Figure heart = world::roundedHeart(node["size"].factors2({1, 1}));
  if (const Value depth = node["depth"]) {
    const float thickness = heart.placement(heart.model->bounds()).size().z;
    if (thickness > 0) heart.placement = Affine::scaling({1, 1, depth.length() / thickness}) * heart.placement;
  }
  return heart;
}

}  // namespace

bool readOutline(Table& node, world::Node& into) {
  if (node.kind() == "text") {
    into.content = readSolidText(node);
  } else if (node.kind() == "heart" && node["rounded"].boolean(false)) {
    into.content = readRoundedHeart(node);
  } else if (const std::optional<Path> outline = readShape(node)) {
    into.content = Mould(node).cast(*outline);
  } else {
    return false;
  }
  const Value fill = node["fill"];
  const Value stroke = node["stroke"];
  if (fill && stroke) stroke.fail("in a world a shape has a `fill` or a `stroke`; for both, use two shapes");
  if (fill || stroke)
    into.material = std::make_shared<const world::Material>(world::Material{(fill ? fill : stroke).color()});
  return true;
}

}  // namespace heartloop
