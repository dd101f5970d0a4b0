/// Colours as people name them, and pixels as memory holds them.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace heartloop {

/// sRGB, with parts from 0 to 1 and an alpha that is not multiplied in.
struct Color {
  float r = 0;
  float g = 0;
  float b = 0;
  float a = 1;

  /// From 0xrrggbb.
  [[nodiscard]] static constexpr Color hex(std::uint32_t rgb) {
    return {float(rgb >> 16 & 255) / 255, float(rgb >> 8 & 255) / 255, float(rgb & 255) / 255};
  }
  [[nodiscard]] constexpr Color withAlpha(float alpha) const { return {r, g, b, alpha}; }
  bool operator==(const Color&) const = default;
};

namespace colors {
inline constexpr Color transparent{0, 0, 0, 0};
inline constexpr Color black{0, 0, 0};
inline constexpr Color white{1, 1, 1};
inline constexpr Color red{1, 0, 0};
}  // namespace colors

/// 0xAARRGGBB: sRGB with alpha multiplied in, so no part exceeds A. X11 and Cairo share this layout.
using Pixel = std::uint32_t;

/// Parts outside 0 to 1 are clamped.
[[nodiscard]] Pixel toPixel(Color color);
[[nodiscard]] Color toColor(Pixel pixel);

/// `source` laid over `backdrop`.
[[nodiscard]] Pixel over(Pixel source, Pixel backdrop);

/// `a` at 0 and `b` at 1. A wholly transparent end has no colour of its own, so a fade to it never darkens.
[[nodiscard]] Color mix(Color a, Color b, float u);

[[nodiscard]] Color hsv(float degrees, float saturation, float value);

/// The sRGB transfer curve and its inverse, on parts from 0 to 1.
[[nodiscard]] float toLinear(float encoded);
[[nodiscard]] float toSrgb(float linear);

/// Reads a CSS name, or 3, 4, 6 or 8 hex digits with or without `#`, in any letter case.
[[nodiscard]] std::optional<Color> findColor(std::string_view text);

/// As findColor, but throws an Error that gives the nearest name.
[[nodiscard]] Color parseColor(std::string_view text);

}  // namespace heartloop
