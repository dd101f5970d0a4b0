#include "draw/draw_list.h"

#include <fmt/core.h>
#include <heartloop/core/error.h>
#include <heartloop/core/parallel.h>
#include <heartloop/draw/canvas.h>

#include <atomic>

#include "core/fingerprint.h"
#include "draw/curves.h"

namespace heartloop {
namespace {

bool isFinite(const Transform& transform) {
  const Vec2 sum = transform.xAxis + transform.yAxis + transform.origin;
  return std::isfinite(sum.x + sum.y);
}

/// An outline counts each time that it is used.
std::size_t outlineBytes(const Item& item) {
  return item.shape.polygon ? item.shape.polygon->edgeCount() * sizeof(Vec2) : 0;
}

std::span<Chore> choresFrom(std::span<Chore> chores, std::size_t first) {
  const auto isEarlier = [first](const Chore& chore) { return chore.place < first; };
  return chores.last(std::find_if(chores.rbegin(), chores.rend(), isEarlier) - chores.rbegin());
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

void DrawList::append(Item&& item) {
  charge(sizeof item + outlineBytes(item));
  items.push_back(std::move(item));
}

void DrawList::defer(std::size_t place, const Box& bounds, std::function<Item()> make) {
  items[place] = {bounds, {}, GroupStart{}};
  chores.push_back({place, std::move(make)});
}

void DrawList::finishChores(std::size_t first, const std::stop_token& stop) {
  const std::span<Chore> due = choresFrom(chores, first);
  if (due.empty()) return;
  parallelFor(int(due.size()), usefulThreads(), [&](int index, int /*worker*/) {
    throwIfStopped(stop);
    Item made = due[index].make();
    charge(outlineBytes(made));
    Item& item = items[due[index].place];
    made.bounds = intersect(made.bounds, item.bounds);
    item = std::move(made);
  });
  chores.resize(chores.size() - due.size());
}

void DrawList::truncate(std::size_t first) {
  chores.resize(chores.size() - choresFrom(chores, first).size());
  items.resize(first);
}

void DrawList::charge(std::size_t moreBytes) {
  if ((std::atomic_ref(bytes) += moreBytes) > Canvas::maxBytes) {
    throw Error(
        fmt::format("the frame is past its limit of {} MB of outlines, blurs and layers", Canvas::maxBytes >> 20));
  }
}

int DrawList::usefulThreads() const { return size.area() <= 256 * 256 && items.size() < 100 ? 1 : threadCount(); }

}  // namespace heartloop
