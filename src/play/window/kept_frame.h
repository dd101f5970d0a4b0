/// A finished frame, stored so that it need not be drawn again.
#pragma once

#include <heartloop/core/framebuffer.h>
#include <heartloop/draw/damage.h>

#include <array>

namespace heartloop {

/// Never changes. Frames share the tiles that they have in common, so what stands still is stored once.
class KeptFrame {
 public:
  /// `similar` is another frame of the same size to share tiles with, or null.
  KeptFrame(const Framebuffer& pixels, const KeptFrame* similar);

  /// The memory that it adds to that of `similar`.
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

  /// Brings `target` from what `record` describes to this frame, by copying the tiles that differ.
  void restore(Framebuffer& target, TileRecord& record) const;

 private:
  using Tile = std::array<Pixel, TileRecord::tile.area()>;

  [[nodiscard]] Rect placeOf(std::size_t tile) const;

  TileRecord record_;
  std::vector<std::shared_ptr<const Tile>> tiles_;
  std::size_t bytes_ = 0;
};

}  // namespace heartloop
