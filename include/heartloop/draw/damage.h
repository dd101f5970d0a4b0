/// What a framebuffer holds, in enough detail to tell what the next frame changes.
#pragma once

#include <heartloop/core/geometry.h>

#include <vector>

namespace heartloop {

/// A fingerprint of what was drawn in each tile. Each framebuffer needs its own.
/// A new one knows nothing, so assign `{}` after changing the pixels by other means.
struct TileRecord {
  static constexpr Size tile{16, 32};
  static constexpr std::uint64_t unknown = 0;

  Size size;
  std::vector<std::uint64_t> fingerprints;  ///< Row by row.
};

/// Rectangles that do not overlap, and cover every pixel where `next` may differ from `shown`.
[[nodiscard]] std::vector<Rect> damage(const TileRecord& shown, const TileRecord& next);

}  // namespace heartloop
