/// What a Canvas records: a flat list of items, in pixels.
#pragma once

#include "draw/polygon.h"
#include "draw/shader.h"

namespace heartloop {

/// The pixels that a polygon covers.
struct Shape {
  std::shared_ptr<const Polygon> polygon;
  Transform toPixels;
  std::uint64_t fingerprint = 0;
};

struct Fill {
  Shader shader;
  bool opaque;
};

/// The items up to the matching GroupEnd are drawn on a clear sheet.
struct GroupStart {};

/// Lays that sheet on the one below, through the item's shape.
struct GroupEnd {
  float opacity;
  float hue;
};

struct Item {
  Box bounds;  ///< It changes no pixel outside. A group's two items have the same bounds, which hold all its
               ///< children's.
  Shape shape;
  std::variant<Fill, GroupStart, GroupEnd> action;
  std::uint64_t actionFingerprint = 0;
};

/// Out to this many pixels, a float places an edge to within a hundredth of one. Shapes are cropped to it.
inline constexpr float exactReach = 65536;

/// An item with only its shape and bounds. The bounds are empty where there is nothing to draw.
[[nodiscard]] Item shapeItem(std::shared_ptr<const Polygon> polygon, Transform toPixels);
[[nodiscard]] Item shapeItem(const Path& path, const Transform& toPixels);

[[nodiscard]] Item filled(Item item, Shader shader);

struct DrawList {
  void append(Item&& item);

  /// Counts the edges of `shape`, and `moreBytes`, towards Canvas::maxBytes. An outline counts each time that it is
  /// used.
  void charge(const Shape& shape, std::size_t moreBytes);

  Size size;
  Pixel background = 0;
  std::vector<Item> items = {};
  std::vector<std::shared_ptr<const Layer>> layers = {};

  /// The size that each layer is drawn at.
  Size layerSize = size;

  std::size_t bytes = 0;  ///< Roughly, towards Canvas::maxBytes.
};

}  // namespace heartloop
