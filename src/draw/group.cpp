/// A group's effects, as items in the draw list.
#include <fmt/core.h>
#include <heartloop/core/error.h>
#include <heartloop/draw/canvas.h>
#include <heartloop/draw/shapes.h>

#include "core/fingerprint.h"
#include "draw/blur.h"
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

/// A shape that leaves out no pixel.
Item everywhere() { return shapeItem(rectPath(Vec2(exactReach)), {}); }

/// The item at `place` will show the items from `first` on, blurred by `deviation` pixels, at least within `wanted`.
void deferBlurredCopy(DrawList& list, std::size_t place, std::size_t first, float deviation, const Box& wanted,
                      const std::stop_token& stop) {
  list.finishChores(first, stop);
  std::optional<BlurredCopy> copy = BlurredCopy::plan(list, first, deviation, wanted);
  if (!copy) return;
  list.charge(copy->bytes());
  const Box bounds = copy->bounds();
  // A picture's edges carry on outside it. They are clear, but not once a wider blur has shrunk it.
  Item shape =
      list.overscan > 0 ? shapeItem(rectPath(bounds.size()), Transform::translation(bounds.center())) : everywhere();
  list.defer(place, bounds, [copy = std::move(*copy), shape = std::move(shape), stop] {
    return filled(shape, makeShader(copy.draw(stop), {}));
  });
}

}  // namespace

void Canvas::group(const Effects& effects, const std::function<void()>& drawChildren) {
  if (groupDepth_ == maxGroupDepth) throw Error(fmt::format("groups are nested more than {} deep", maxGroupDepth));
  DrawList& list = *list_;

  // Empty items hold the places of what goes before the children: the tint's group, the glow, the clip's group and
  // the blurred copy. With no glow between them, one group serves for the tint and the clip.
  const bool glows = effects.glow > 0;
  const bool blurs = effects.blur > 0;
  const std::size_t tintPlace = list.items.size();
  const std::size_t clipPlace = tintPlace + (glows ? 2 : 0);
  const std::size_t firstChild = clipPlace + (blurs ? 2 : 1);
  list.items.resize(firstChild);

  // The glow reads the blur, and the blur reads the children, each from a little farther outside the picture.
  const float blurDeviation = blurs ? effects.blur * toPixels_.xAxis.x / 2 : 0;
  const float glowDeviation = glows ? effects.glow * toPixels_.xAxis.x / 2 : 0;
  const float overscan = list.overscan;
  list.overscan = overscan + blurReach * (glowDeviation + blurDeviation);

  ++groupDepth_;
  try {
    drawChildren();
  } catch (...) {
    --groupDepth_;
    list.overscan = overscan;
    list.truncate(tintPlace);
    throw;
  }
  --groupDepth_;

  const Item clip = effects.clip ? shapeItem(*effects.clip, toPixels_) : Item{};
  const Box anywhere{Vec2(-exactReach), Vec2(exactReach)};
  const GroupEnd tint{std::clamp(effects.opacity, 0.0F, 1.0F), effects.hue};
  bool owesTint = tint.opacity < 1 || tint.hue != 0;

  list.overscan = overscan + blurReach * glowDeviation;
  if (blurs) {
    deferBlurredCopy(list, firstChild - 1, firstChild, blurDeviation, effects.clip ? clip.bounds : anywhere, stop_);
    list.truncate(firstChild);
  }
  if (effects.clip) {
    endGroup(list, clipPlace, clip, glows ? GroupEnd{1, 0} : tint);
    owesTint = owesTint && glows;
  }
  list.overscan = overscan;
  if (glows) deferBlurredCopy(list, clipPlace - 1, clipPlace, glowDeviation, anywhere, stop_);
  if (owesTint) endGroup(list, tintPlace, everywhere(), tint);
}

}  // namespace heartloop
