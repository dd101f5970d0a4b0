#include <heartloop/core/color.h>

#include <algorithm>
#include <cmath>

#include "core/unit.h"

namespace heartloop {

Pixel toPixel(Color color) {
  const float alpha = 255 * heldToUnit(color.a);
  // NOLINTNEXTLINE(bugprone-incorrect-roundings): never negative.
  const auto byte = [&](float part) { return Pixel(heldToUnit(part) * alpha + 0.5F); };
  return byte(1) << 24 | byte(color.r) << 16 | byte(color.g) << 8 | byte(color.b);
}

Color toColor(Pixel pixel) {
  const auto alpha = float(pixel >> 24);
  if (alpha == 0) return colors::transparent;
  return {float(pixel >> 16 & 255) / alpha, float(pixel >> 8 & 255) / alpha, float(pixel & 255) / alpha, alpha / 255};
}

Pixel over(Pixel source, Pixel backdrop) {
  const Pixel showing = 255 - (source >> 24);
  Pixel result = source;
  for (const int shift : {0, 8, 16, 24}) result += ((backdrop >> shift & 255) * showing + 127) / 255 << shift;
  return result;
}

Color mix(Color a, Color b, float u) {
  if (a.a == 0) a = b.withAlpha(0);
  if (b.a == 0) b = a.withAlpha(0);
  const auto part = [u](float from, float to) { return from * (1 - u) + to * u; };
  return {part(a.r, b.r), part(a.g, b.g), part(a.b, b.b), a.a == b.a ? a.a : part(a.a, b.a)};
}

Color hsv(float degrees, float saturation, float value) {
  const auto part = [&](float offset) {
    const float turned = offset + degrees / 60;
    const float sextant = turned - 6 * std::floor(turned / 6);
    return value * (1 - saturation * heldToUnit(std::min(sextant, 4 - sextant)));
  };
  return {part(5), part(3), part(1)};
}

float toLinear(float encoded) {
  return encoded <= 0.04045F ? encoded / 12.92F : std::pow((encoded + 0.055F) / 1.055F, 2.4F);
}

float toSrgb(float linear) {
  return linear <= 0.0031308F ? linear * 12.92F : 1.055F * std::pow(linear, 1 / 2.4F) - 0.055F;
}

}  // namespace heartloop
