#include "draw/shader.h"

#include <heartloop/core/error.h>

#include "core/fingerprint.h"
#include "core/unit.h"
#include "draw/polygon.h"

namespace heartloop {
namespace {

SolidShader solidShader(Color color) { return {toPixel(color.withAlpha(1)), heldToUnit(color.a)}; }

/// `placement` takes the unit gradient to pixels.
Shader gradientShader(std::span<const Color> colors, bool radial, const Transform& placement) {
  if (colors.empty()) throw Error("a gradient needs a colour");
  if (colors.size() == 1 || !std::isnormal(placement.determinant())) return solidShader(colors.back());

  const int spans = int(colors.size()) - 1;
  const int stride = std::max(spans, widestVector);
  GradientShader shader{Transform::scaling(float(spans)) * placement.inverse(), radial,
                        std::ranges::all_of(colors, [](Color color) { return color.a >= 1; }), spans,
                        std::vector<std::int32_t>(GradientShader::tableCount * stride)};

  const auto fixed = [](float part) { return int(heldToUnit(part) * (255 << GradientShader::extraBits)); };
  const auto pair = [](int low, int high) { return high * 65536 + (low & 65535); };
  for (int span = 0; span < spans; ++span) {
    const Color from = mix(colors[span], colors[span + 1], 0);
    const Color to = mix(colors[span], colors[span + 1], 1);
    const auto change = [&](float Color::*part) { return fixed(to.*part) - fixed(from.*part); };
    const auto entry = [&](GradientShader::Table table) -> auto& { return shader.tables[table * stride + span]; };
    entry(GradientShader::blueRed) = pair(fixed(from.b), fixed(from.r));
    entry(GradientShader::greenAlpha) = pair(fixed(from.g), fixed(from.a));
    entry(GradientShader::blueRedChange) = pair(change(&Color::b), change(&Color::r));
    entry(GradientShader::greenAlphaChange) = pair(change(&Color::g), change(&Color::a));
  }
  return shader;
}

}  // namespace

Box PictureShader::inked(Box area) const {
  const bool uprightAndMagnified = fromPixels.xAxis.y == 0 && fromPixels.yAxis.x == 0 && fromPixels.xAxis.x > 0 &&
                                   fromPixels.xAxis.x <= 1 && std::abs(fromPixels.yAxis.y) <= 1;
  if (picture->opaque() || !uprightAndMagnified) return area;

  // The filter reaches half a texel past the ink, and the picture's edges carry on outside it.
  const Box texels = fromPixels(area);
  const auto row = [](float y) { return int(std::clamp(y, -1.0F, float(Size::maxSide))); };
  const Rect ink = picture->ink(row(texels.min.y - 0.5F), row(texels.max.y + 0.5F));
  if (ink.empty()) return {};
  const auto column = [&](float x) { return (x - fromPixels.origin.x) / fromPixels.xAxis.x; };
  if (ink.left > 0) area.min.x = std::max(area.min.x, column(float(ink.left) - 0.5F));
  if (ink.right < picture->size().width) area.max.x = std::min(area.max.x, column(float(ink.right) + 0.5F));
  return area;
}

Shader makeShader(const Paint& paint, const Transform& toPixels) {
  if (const auto* color = std::get_if<Color>(&paint)) return solidShader(*color);
  if (const auto* linear = std::get_if<LinearGradient>(&paint)) {
    const Vec2 along = linear->to - linear->from;
    return gradientShader(linear->colors, false, toPixels * Transform{along, {-along.y, along.x}, linear->from});
  }
  if (const auto* radial = std::get_if<RadialGradient>(&paint)) {
    const Transform circle{{radial->radius, 0}, {0, radial->radius}, radial->center};
    return gradientShader(radial->colors, true, toPixels * circle);
  }
  const auto& [picture, placement] = std::get<PicturePaint>(paint);
  const Transform upright{{1.0 / picture->size().width, 0}, {0, -1.0 / picture->size().height}, {-0.5, 0.5}};
  const Transform placed = toPixels * placement * upright;
  if (!std::isnormal(placed.determinant())) return solidShader(colors::transparent);
  return PictureShader{placed.inverse(), picture};
}

bool isOpaque(const Shader& shader) {
  if (const auto* solid = std::get_if<SolidShader>(&shader)) return solid->alpha == 1;
  if (const auto* gradient = std::get_if<GradientShader>(&shader)) return gradient->opaque;
  const auto* picture = std::get_if<PictureShader>(&shader);
  return picture != nullptr && picture->picture->opaque();
}

std::uint64_t shaderFingerprint(const Shader& shader) {
  if (const auto* solid = std::get_if<SolidShader>(&shader)) return fingerprintOfValue(*solid);
  if (const auto* gradient = std::get_if<GradientShader>(&shader)) {
    const std::uint64_t kind = 4 * gradient->spans + 2 * int(gradient->radial) + int(gradient->opaque);
    return combine(combine(fingerprintOfValue(gradient->fromPixels), kind),
                   fingerprintOf<std::int32_t>(gradient->tables));
  }
  const auto* picture = std::get_if<PictureShader>(&shader);
  return picture != nullptr ? combine(fingerprintOfValue(picture->fromPixels), picture->picture->fingerprint()) : 0;
}

}  // namespace heartloop
