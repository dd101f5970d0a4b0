#include "draw/blurred_copy.h"

#include "draw/blur.h"
#include "draw/compositor.h"

namespace heartloop {
namespace {

/// A blur of this many pixels is smooth enough to stretch without creases.
constexpr float smallDeviation = 2.6F;

/// The items of `list` from `first` on, as `shrink` moves them onto a picture of `size`.
DrawList shrunk(const DrawList& list, std::size_t first, const Transform& shrink, Size size) {
  DrawList small{size, 0, {list.items.begin() + std::ptrdiff_t(first), list.items.end()}};
  const auto side = [&](int pixels) { return std::max(1, int(float(pixels) * shrink.xAxis.x)); };
  small.layerSize = {side(list.size.width), side(list.size.height)};

  const Transform grow = shrink.inverse();
  for (Item& item : small.items) {
    if (!item.bounds.empty()) item.bounds = {shrink(item.bounds.min), shrink(item.bounds.max)};
    item.shape.toPixels = shrink * item.shape.toPixels;
    auto* fill = std::get_if<Fill>(&item.action);
    if (fill == nullptr) continue;
    const auto follow = [&](auto& shader) {
      if constexpr (requires { shader.fromPixels; }) shader.fromPixels = shader.fromPixels * grow;
    };
    std::visit(follow, fill->shader);
    if (auto* layer = std::get_if<LayerShader>(&fill->shader)) {
      small.layers.push_back(list.layers[layer->index]);
      layer->index = int(small.layers.size()) - 1;
    }
  }
  return small;
}

}  // namespace

std::optional<PicturePaint> blurredCopy(const DrawList& list, std::size_t first, float deviation, Box wanted,
                                        const std::stop_token& stop) {
  const Vec2 whole(list.size.width, list.size.height);
  deviation = std::min(deviation, 10 * glm::length(whole));  // Any wider, and nothing of it is left to see.
  const float scale = std::max({1.0F, deviation / smallDeviation, std::max(whole.x, whole.y) / (Size::maxSide - 64)});
  const float reach = blurReach * deviation + scale;

  Box source;
  for (const Item& item : std::span(list.items).subspan(first)) source.add(item.bounds);
  wanted = intersect(intersect(wanted, {{0, 0}, whole}), source.grown(reach));
  if (wanted.empty()) return {};

  // The small pixels keep to one grid, so that the still parts of a glow stay still while others move.
  const auto smallPixels = [scale](const Box& box) {
    const glm::ivec2 least = glm::floor(box.min / scale);
    const glm::ivec2 most = glm::floor(box.max / scale) + 1.0F;
    return Rect{least.x, least.y, most.x, most.y};
  };
  const Rect kept = smallPixels(wanted.grown(scale));
  const Rect drawn = unite(kept, smallPixels(intersect(source, wanted.grown(reach + scale))));
  const Transform shrink = Transform::translation({-drawn.left, -drawn.top}) * Transform::scaling(1 / scale);
  Framebuffer pixels(drawn.size());
  Compositor().draw(shrunk(list, first, shrink, pixels.size()), pixels, nullptr, {stop});

  // Shrinking averages over a box and stretching over a tent, which is a variance of 1/12 + 1/6 already.
  const float variance = deviation * deviation / (scale * scale) - (scale > 1 ? 0.25F : 0);
  blur(pixels, std::sqrt(std::max(variance, 0.01F)));
  if (kept != drawn) pixels = pixels.view(kept.moved(-drawn.left, -drawn.top)).clone();

  const Vec2 center = Vec2(kept.left + kept.right, kept.top + kept.bottom) / 2.0F;
  return PicturePaint{std::make_shared<Picture>(std::move(pixels)),
                      Transform::scaling(scale) * Transform{{kept.width(), 0}, {0, -kept.height()}, center}};
}

}  // namespace heartloop
