/// What a scene colours its shapes with: colours, gradients and pictures.
#pragma once

#include "script/table.h"

namespace heartloop {

/// Their constructors' names.
[[nodiscard]] std::vector<std::string_view> paintKinds();

[[nodiscard]] Paint readPaint(const Value& value);

/// The picture of an `image` node at its `size`.
struct SizedPicture {
  PicturePaint paint;
  std::optional<Vec2> box;  ///< What it is cropped to.
};

[[nodiscard]] SizedPicture readImage(Table& node);

}  // namespace heartloop
