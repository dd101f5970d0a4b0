/// A group's effects, as items in the draw list.
#include <fmt/core.h>
#include <heartloop/core/error.h>
#include <heartloop/draw/canvas.h>
#include <heartloop/draw/shapes.h>

#include "core/fingerprint.h"
#include "draw/blurred_copy.h"

namespace heartloop {
namespace {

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
  list.append(std::move(end));
}

}  // namespace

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
    list_->charge(within.shape, copy->picture->size().area() * sizeof(Pixel));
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
