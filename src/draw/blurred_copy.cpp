#include "draw/blurred_copy.h"

#include "draw/blur.h"
#include "draw/compositor.h"

namespace heartloop {
namespace {

/// How wide a blur of `deviation` pixels is drawn. It must be smooth enough to stretch without creases, which show more
/// the further it is stretched.
constexpr float smallDeviation(float deviation) { return std::min(1.9F + deviation / 25, 2.6F); }
static_assert(blurReach * smallDeviation(Size::maxSide) <= blurMargin);

/// A copy that another blur will read goes on past the picture's sides, by no more than this many small pixels.
constexpr float mostOverscan = 128;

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

std::optional<BlurredCopy> BlurredCopy::plan(const DrawList& list, std::size_t first, float deviation, Box wanted) {
  const Vec2 whole(list.size.width, list.size.height);
  deviation = std::min(deviation, 10 * glm::length(whole));  // Any wider, and nothing of it is left to see.
  const float leastScale = std::max(whole.x, whole.y) / (Size::maxSide - 64 - 2 * mostOverscan);
  const float scale = std::max({1.0F, deviation / smallDeviation(deviation), leastScale});
  const float reach = blurReach * deviation + scale;

  Box source;
  for (const Item& item : std::span(list.items).subspan(first)) source.add(item.bounds);
  const Box seen = Box{{0, 0}, whole}.grown(std::min(list.overscan, mostOverscan * scale));
  wanted = intersect(intersect(wanted, seen), source.grown(reach));
  if (wanted.empty()) return {};

  // The small pixels keep to one grid, so that the still parts of a glow stay still while others move.
  const Vec2 least = glm::floor(wanted.min / scale) - 1.0F;
  const Vec2 extent = glm::floor(wanted.max / scale) + 2.0F - least;
  const Transform shrink = Transform::translation(float(blurMargin) - least) * Transform::scaling(1 / scale);
  const Size size{int(extent.x) + 2 * blurMargin, int(extent.y) + 2 * blurMargin};

  // Shrinking averages over a box and stretching over a tent, which is a variance of 1/12 + 1/6 already.
  const float variance = deviation * deviation / (scale * scale) - (scale > 1 ? 0.25F : 0);
  return BlurredCopy(shrunk(list, first, shrink, size), std::sqrt(std::max(variance, 0.01F)),
                     Transform::scaling(scale) * Transform{{extent.x, 0}, {0, -extent.y}, least + extent / 2.0F});
}

PicturePaint BlurredCopy::draw(const std::stop_token& stop) const {
  Framebuffer sharp(small_.size);
  Compositor().draw(small_, sharp, nullptr, {stop});
  return {std::make_shared<Picture>(blurred(sharp, deviation_)), placement_};
}

}  // namespace heartloop
