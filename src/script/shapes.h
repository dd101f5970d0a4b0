/// The nodes that are outlines: the 2D shapes, and text. They can be drawn, be a clip, or stand in a world.
#pragma once

#include "script/table.h"

namespace heartloop {

/// Their constructors' names.
[[nodiscard]] std::vector<std::string_view> shapeKinds();

/// The outline in the node's own space, or nothing if the node is not a shape or text. It asks only for the fields
/// that give the outline, so the caller can ask for others: `at`, `fill` and `depth` are not read here.
[[nodiscard]] std::optional<Path> readShape(Table& node);

/// The same for a `text` node, glyph by glyph.
[[nodiscard]] Lettering readLettering(Table& node);

/// The share of an outline that a `trim` keeps.
class Trim {
 public:
  explicit Trim(const Value& value);

  [[nodiscard]] Path of(const Path& outline) const;

 private:
  double from_ = 0;
  double to_ = 1;
};

}  // namespace heartloop
