/// What a Canvas records: a flat list of items, in pixels.
#pragma once

#include <functional>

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
  /// It changes no pixel outside. A group's two items have the same bounds, which hold all its children's.
  Box bounds;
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

/// An item that is slow to make, such as a stroke or a glow. Recording puts these off, so that all cores can share
/// them.
struct Chore {
  std::size_t place;  ///< Of the item that stands in for it, whose bounds it keeps within.
  std::function<Item()> make;
};

struct DrawList {
  void append(Item&& item);

  /// Makes the item at `place` a stand-in for one within `bounds`.
  void defer(std::size_t place, const Box& bounds, std::function<Item()> make);

  /// Does the chores of the items from `first` on.
  void finishChores(std::size_t first, const std::stop_token& stop);

  /// Forgets the items from `first` on.
  void truncate(std::size_t first);

  /// Counts towards Canvas::maxBytes. Any thread may call it.
  void charge(std::size_t moreBytes);

  /// A small, simple picture is finished before a second thread could wake.
  [[nodiscard]] int usefulThreads() const;

  Size size;
  Pixel background = 0;
  std::vector<Item> items = {};
  std::vector<Chore> chores = {};  ///< Those of an open group come last.
  std::vector<std::shared_ptr<const Layer>> layers = {};

  /// How far outside the picture, in pixels, the blurs and glows of the open groups can see.
  float overscan = 0;

  /// The size that each layer is drawn at.
  Size layerSize = size;

  std::size_t bytes = 0;  ///< Roughly, towards Canvas::maxBytes.
};

}  // namespace heartloop
