/// Points, sizes and rectangles in the plane.
#pragma once

#include <algorithm>
#include <cstdint>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <limits>
#include <numbers>
#include <string_view>

namespace heartloop {

using Vec2 = glm::vec2;

inline constexpr double pi = std::numbers::pi;

[[nodiscard]] constexpr double radians(double degrees) { return degrees * pi / 180; }

/// Positive where `b` points counter-clockwise of `a`, with y up.
[[nodiscard]] constexpr float cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }

/// How many pieces of `size` it takes to cover `count`.
[[nodiscard]] constexpr int piecesToCover(int count, int size) { return (count + size - 1) / size; }

/// A picture's size in pixels.
struct Size {
  static constexpr int maxSide = 16384;

  int width = 0;
  int height = 0;

  [[nodiscard]] constexpr std::int64_t area() const { return std::int64_t{width} * height; }
  [[nodiscard]] constexpr int shorterSide() const { return std::min(width, height); }
  bool operator==(const Size&) const = default;
};

/// Reads `640x480`, with x, X or × between the sides. Throws Error unless each is from 1 to Size::maxSide.
[[nodiscard]] Size parseSize(std::string_view text);

/// The pixels with left ≤ x < right and top ≤ y < bottom.
struct Rect {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;

  [[nodiscard]] static constexpr Rect of(Size size) { return {0, 0, size.width, size.height}; }
  [[nodiscard]] constexpr int width() const { return right - left; }
  [[nodiscard]] constexpr int height() const { return bottom - top; }
  [[nodiscard]] constexpr Size size() const { return {width(), height()}; }
  [[nodiscard]] constexpr bool empty() const { return left >= right || top >= bottom; }
  [[nodiscard]] constexpr bool contains(int x, int y) const { return x >= left && x < right && y >= top && y < bottom; }
  [[nodiscard]] constexpr Rect moved(int x, int y) const { return {left + x, top + y, right + x, bottom + y}; }
  bool operator==(const Rect&) const = default;
};

[[nodiscard]] constexpr Rect intersect(Rect a, Rect b) {
  return {std::max(a.left, b.left), std::max(a.top, b.top), std::min(a.right, b.right), std::min(a.bottom, b.bottom)};
}

/// The smallest rectangle that holds both.
[[nodiscard]] constexpr Rect unite(Rect a, Rect b) {
  if (a.empty()) return b;
  if (b.empty()) return a;
  return {std::min(a.left, b.left), std::min(a.top, b.top), std::max(a.right, b.right), std::max(a.bottom, b.bottom)};
}

/// The bounds of some points. It starts empty.
struct Box {
  Vec2 min{std::numeric_limits<float>::infinity()};
  Vec2 max{-std::numeric_limits<float>::infinity()};

  void add(Vec2 point) {
    min = glm::min(min, point);
    max = glm::max(max, point);
  }
  void add(const Box& other) {
    if (other.empty()) return;
    add(other.min);
    add(other.max);
  }
  [[nodiscard]] bool empty() const { return !(min.x <= max.x && min.y <= max.y); }
  [[nodiscard]] Vec2 size() const { return max - min; }
  [[nodiscard]] Vec2 center() const { return (min + max) / 2.0F; }
  [[nodiscard]] Box grown(float margin) const { return {min - margin, max + margin}; }
};

[[nodiscard]] inline Box intersect(const Box& a, const Box& b) {
  return {glm::max(a.min, b.min), glm::min(a.max, b.max)};
}

}  // namespace heartloop
