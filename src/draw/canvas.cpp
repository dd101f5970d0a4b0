#include <heartloop/draw/canvas.h>
#include <heartloop/draw/shapes.h>

#include "draw/curves.h"
#include "draw/dda.h"
#include "draw/draw_list.h"
#include "draw/stroke.h"

namespace heartloop {

Canvas::Canvas(Size size, std::stop_token stop)
    : list_(std::make_unique<DrawList>(DrawList{size})), stop_(std::move(stop)) {
  const float unit = float(size.shorterSide()) / 2;
  toPixels_ = {{unit, 0}, {0, -unit}, Vec2(size.width, size.height) / 2.0F};
}

Canvas::Canvas(Canvas&&) noexcept = default;
Canvas& Canvas::operator=(Canvas&&) noexcept = default;
Canvas::~Canvas() = default;

Size Canvas::size() const { return list_->size; }
bool Canvas::hasLayers() const { return std::ranges::any_of(list_->layers, &Layer::hasQuickPreview); }
void Canvas::setBackground(Color color) { list_->background = toPixel(color); }

const DrawList& Canvas::list() const {
  const std::scoped_lock lock(*finishing_);
  list_->finishChores(0, stop_);
  return *list_;
}

void Canvas::fill(const Path& path, const Paint& paint, const Transform& transform) {
  const Transform placed = toPixels_ * transform;
  list_->append(filled(shapeItem(path, placed), makeShader(paint, placed)));
}

void Canvas::stroke(const Path& path, const Paint& paint, float width, const Transform& transform) {
  const Transform placed = toPixels_ * transform;
  const float scale = placed.stretch();
  const Vec2 extent = path.bounds().size() + width;
  if (!(width > 0 && scale > 0 && std::isfinite(glm::length(extent) * scale))) return;
  const float tolerance = pixelTolerance(std::max(extent.x, extent.y) * scale) / scale;
  const Box bounds = placed(path.bounds().grown(0.51F * width + 4 * tolerance));
  list_->append({});
  list_->defer(list_->items.size() - 1, bounds, [=, shader = makeShader(paint, placed)] {
    auto outline = std::make_shared<Polygon>(strokeOutline(path.contours(tolerance), width / 2, tolerance));
    return filled(shapeItem(std::move(outline), placed), shader);
  });
}

void Canvas::hairline(Vec2 from, Vec2 to, const Paint& paint, const Transform& transform) {
  const Transform placed = toPixels_ * transform;
  // An end that is meant to lie on a pixel's edge must not slip into the pixel before through rounding.
  const auto pixelAt = [&](Vec2 point) { return glm::floor(glm::dvec2(placed(point)) + 1e-3); };
  std::vector<Rect> runs;
  forEachLinePixel(pixelAt(from), pixelAt(to), Rect::of(size()), [&](int x, int y) {
    const Rect pixel{x, y, x + 1, y + 1};
    if (!runs.empty() && (runs.back().top == y || runs.back().left == x)) {
      runs.back() = unite(runs.back(), pixel);
    } else {
      runs.push_back(pixel);
    }
  });

  // The runs touch at their corners, so one contour can go out along their tops and back along their bottoms.
  Contour stairs{std::vector<Vec2>(4 * runs.size()), true};
  if (!runs.empty() && runs.front().left > runs.back().left) std::ranges::reverse(runs);
  for (std::size_t i = 0; i < runs.size(); ++i) {
    stairs.points[2 * i] = {runs[i].left, runs[i].top};
    stairs.points[2 * i + 1] = {runs[i].right, runs[i].top};
    stairs.points.rbegin()[2 * i] = {runs[i].left, runs[i].bottom};
    stairs.points.rbegin()[2 * i + 1] = {runs[i].right, runs[i].bottom};
  }
  list_->append(filled(shapeItem(std::make_shared<Polygon>(std::span(&stairs, 1)), {}), makeShader(paint, placed)));
}

void Canvas::picture(std::shared_ptr<const Picture> picture, const Transform& transform) {
  fill(rectPath({1, 1}), PicturePaint{std::move(picture), {}}, transform);
}

void Canvas::layer(std::shared_ptr<const Layer> layer, const Transform& transform) {
  // The round trip through the picture's units would round, and an unmoved layer should lie exactly on the pixels.
  const Transform moved = transform == Transform{} ? transform : toPixels_ * transform * toPixels_.inverse();
  const Transform placed = moved * Transform::scaling(Vec2(size().width, size().height));
  if (!std::isnormal(placed.determinant())) return;
  const Path square = rectPath({1, 1}).transformed(Transform::translation({0.5, 0.5}));
  list_->append(filled(shapeItem(square, placed), LayerShader{placed.inverse(), int(list_->layers.size())}));
  // Each is drawn on a picture of its own.
  if (!list_->layers.empty()) list_->charge(size().area() * sizeof(Pixel));
  list_->layers.push_back(std::move(layer));
}

}  // namespace heartloop
