#include <heartloop/draw/damage.h>

namespace heartloop {

std::vector<Rect> damage(const TileRecord& shown, const TileRecord& next) {
  if (next.fingerprints.empty()) return {};
  if (shown.size != next.size) return {Rect::of(next.size)};

  // Sending a rectangle has a cost of its own, so short gaps are bridged.
  constexpr int shortGap = 4 * TileRecord::tile.width;
  std::vector<Rect> rects;
  std::size_t tile = 0;
  for (int top = 0; top < next.size.height; top += TileRecord::tile.height) {
    const std::size_t firstOfRow = rects.size();
    for (int left = 0; left < next.size.width; left += TileRecord::tile.width, ++tile) {
      if (next.fingerprints[tile] == shown.fingerprints[tile] && next.fingerprints[tile] != TileRecord::unknown)
        continue;
      const Rect changed =
          intersect({left, top, left + TileRecord::tile.width, top + TileRecord::tile.height}, Rect::of(next.size));
      if (rects.size() > firstOfRow && left - rects.back().right <= shortGap) {
        rects.back().right = changed.right;
      } else {
        rects.push_back(changed);
      }
    }
    // A row with one rectangle can carry on the one above it.
    if (rects.size() == firstOfRow + 1 && firstOfRow > 0) {
      Rect& above = rects[firstOfRow - 1];
      if (above.bottom == top && above.left == rects.back().left && above.right == rects.back().right) {
        above.bottom = rects.back().bottom;
        rects.pop_back();
      }
    }
  }
  return rects;
}

}  // namespace heartloop
