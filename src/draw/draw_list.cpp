#include "draw/draw_list.h"

#include <fmt/core.h>
#include <heartloop/core/error.h>
#include <heartloop/draw/canvas.h>

#include "core/fingerprint.h"
#include "draw/curves.h"

namespace heartloop {
namespace {

bool isFinite(const Transform& transform) {
  const Vec2 sum = transform.xAxis + transform.yAxis + transform.origin;
  return std::isfinite(sum.x + sum.y);
}

}  // namespace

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

void DrawList::charge(const Shape& shape, std::size_t moreBytes) {
  bytes += moreBytes + (shape.polygon ? shape.polygon->edgeCount() * sizeof(Vec2) : 0);
  if (bytes > Canvas::maxBytes) {
    throw Error(
        fmt::format("the frame is past its limit of {} MB of outlines, blurs and layers", Canvas::maxBytes >> 20));
  }
}

void DrawList::append(Item&& item) {
  charge(item.shape, sizeof item);
  items.push_back(std::move(item));
}

}  // namespace heartloop
