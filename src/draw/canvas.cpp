#include <fmt/core.h>
#include <heartloop/core/error.h>
#include <heartloop/draw/canvas.h>
#include <heartloop/draw/shapes.h>

#include "core/fingerprint.h"
#include "draw/blurred_copy.h"
#include "draw/curves.h"
#include "draw/dda.h"
#include "draw/stroke.h"

namespace heartloop {
namespace {

/// Out to this many pixels, a float places an edge to within a hundredth of one.
constexpr float exactReach = 65536;

bool isFinite(const Transform& transform) {
  const Vec2 sum = transform.xAxis + transform.yAxis + transform.origin;
  return std::isfinite(sum.x + sum.y);
}

/// An item with only its shape and bounds. The bounds are empty where there is nothing to draw.
Item shapeItem(std::shared_ptr<const Polygon> polygon, Transform toPixels) {
  if (!isFinite(toPixels)) return {};
  Box bounds = toPixels(polygon->bounds());
  if (!(bounds.min.x >= -exactReach && bounds.min.y >= -exactReach && bounds.max.x <= exactReach &&
        bounds.max.y <= exactReach)) {
    polygon = std::make_shared<Polygon>(polygon->cropped(toPixels, exactReach));
    toPixels = {};
    bounds = polygon->bounds();
  }
  const std::uint64_t fingerprint = combine(polygon->fingerprint(), fingerprintOfValue(toPixels));
  return {bounds, {std::move(polygon), toPixels, fingerprint}, GroupStart{}};
}

Item shapeItem(const Path& path, const Transform& toPixels) {
  if (path.empty()) return {};
  const Transform placed = toPixels * path.transform();
  return shapeItem({path.curves(), &path.curves()->polygon(placed.stretch())}, placed);
}

Item filled(Item item, Shader shader) {
  item.actionFingerprint = shaderFingerprint(shader);
  const bool opaque = isOpaque(shader);
  item.action = Fill{std::move(shader), opaque};
  return item;
}

/// Counts the edges of `shape`, and `moreBytes`, towards the limit. An outline counts each time that it is used.
void charge(DrawList& list, const Shape& shape, std::size_t moreBytes) {
  list.bytes += moreBytes + (shape.polygon ? shape.polygon->edgeCount() * sizeof(Vec2) : 0);
  if (list.bytes > Canvas::maxBytes) {
    throw Error(fmt::format("the frame is past its limit of {} MB of outlines and blurs", Canvas::maxBytes >> 20));
  }
}

void append(DrawList& list, Item&& item) {
  charge(list, item.shape, sizeof item);
  list.items.push_back(std::move(item));
}

/// Makes a group of the items after `start`, which holds the place of its GroupStart.
void endGroup(DrawList& list, std::size_t start, Item end, GroupEnd action) {
  const Box limit = end.bounds;
  end.bounds = {};
  for (Item& child : std::span(list.items).subspan(start + 1)) {
    child.bounds = intersect(child.bounds, limit);
    end.bounds.add(child.bounds);
  }
  end.action = action;
  end.actionFingerprint = fingerprintOfValue(action);
  list.items[start] = {end.bounds, {}, GroupStart{}, 1};
  append(list, std::move(end));
}

}  // namespace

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

void Canvas::fill(const Path& path, const Paint& paint, const Transform& transform) {
  const Transform placed = toPixels_ * transform;
  append(*list_, filled(shapeItem(path, placed), makeShader(paint, placed)));
}

void Canvas::stroke(const Path& path, const Paint& paint, float width, const Transform& transform) {
  const Transform placed = toPixels_ * transform;
  const float scale = placed.stretch();
  const Vec2 extent = path.bounds().size() + width;
  if (!(width > 0 && scale > 0 && std::isfinite(glm::length(extent) * scale))) return;
  const float tolerance = pixelTolerance(std::max(extent.x, extent.y) * scale) / scale;
  auto outline = std::make_shared<Polygon>(strokeOutline(path.contours(tolerance), width / 2, tolerance));
  append(*list_, filled(shapeItem(std::move(outline), placed), makeShader(paint, placed)));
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
  append(*list_, filled(shapeItem(std::make_shared<Polygon>(std::span(&stairs, 1)), {}), makeShader(paint, placed)));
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
  append(*list_, filled(shapeItem(square, placed), LayerShader{placed.inverse(), int(list_->layers.size())}));
  list_->layers.push_back(std::move(layer));
}

void Canvas::group(const Effects& effects, const std::function<void()>& drawChildren) {
  if (groupDepth_ == maxGroupDepth) throw Error(fmt::format("groups are nested more than {} deep", maxGroupDepth));
  std::vector<Item>& items = list_->items;

  // Empty items hold the places of what goes before the children: the tint's group, the glow, and the clip's group.
  // With no glow between them, one group serves for both.
  const bool glows = effects.glow > 0;
  const bool tinted = effects.opacity < 1 || effects.hue != 0;
  const std::size_t tintPlace = items.size();
  const std::size_t clipPlace = tintPlace + (glows ? 2 : 0);
  const std::size_t firstChild = clipPlace + 1;
  items.resize(firstChild);

  ++groupDepth_;
  try {
    drawChildren();
  } catch (...) {
    --groupDepth_;
    items.resize(tintPlace);
    throw;
  }
  --groupDepth_;

  // A blurred copy is a picture, which can fill the clip's shape with no need of a group.
  const auto blurredFrom = [&](std::size_t first, float radius, Item within) {
    const auto copy = blurredCopy(*list_, first, radius / 2 * toPixels_.xAxis.x, within.bounds, stop_);
    if (!copy) return Item{};
    charge(*list_, within.shape, copy->picture->size().area() * sizeof(Pixel));
    within.bounds = intersect(within.bounds, copy->placement(rectPath({1, 1}).bounds()));
    return filled(std::move(within), makeShader(*copy, {}));
  };
  const Item everywhere = shapeItem(rectPath(Vec2(exactReach)), {});
  const Item clip = effects.clip ? shapeItem(*effects.clip, toPixels_) : everywhere;
  const bool clipGroup = effects.clip && !(effects.blur > 0);
  const GroupEnd tint{std::clamp(effects.opacity, 0.0F, 1.0F), effects.hue};

  if (effects.blur > 0) {
    Item blurred = blurredFrom(firstChild, effects.blur, clip);
    items.resize(firstChild);
    items.push_back(std::move(blurred));
  }
  if (clipGroup) endGroup(*list_, clipPlace, clip, glows ? GroupEnd{1, 0} : tint);
  if (glows) items[clipPlace - 1] = blurredFrom(clipPlace, effects.glow, everywhere);
  if (tinted && (glows || !clipGroup)) endGroup(*list_, tintPlace, everywhere, tint);
}

}  // namespace heartloop
