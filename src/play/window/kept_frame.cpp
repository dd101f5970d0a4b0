#include "play/window/kept_frame.h"

#include "core/fingerprint.h"

namespace heartloop {

KeptFrame::KeptFrame(const Framebuffer& pixels, const KeptFrame* similar) {
  constexpr Size tile = TileRecord::tile;
  const std::size_t count = piecesToCover(pixels.width(), tile.width) * piecesToCover(pixels.height(), tile.height);
  record_.size = pixels.size();
  record_.fingerprints.resize(count);
  tiles_.resize(count);
  bytes_ = sizeof(*this) + count * (sizeof(record_.fingerprints[0]) + sizeof(tiles_[0]));

  for (std::size_t index = 0; index < count; ++index) {
    const Rect place = placeOf(index);
    Tile content{};
    for (int y = 0; y < place.height(); ++y) {
      std::copy_n(&pixels.row(place.top + y)[place.left], place.width(), &content[y * tile.width]);
    }
    const std::uint64_t print = fingerprintOfValue(content) | 1;  // Never TileRecord::unknown.
    record_.fingerprints[index] = print;

    if (similar != nullptr && similar->record_.fingerprints[index] == print) {
      tiles_[index] = similar->tiles_[index];
    } else if (index > 0 && record_.fingerprints[index - 1] == print) {
      tiles_[index] = tiles_[index - 1];
    } else {
      tiles_[index] = std::make_shared<const Tile>(content);
      bytes_ += sizeof content;
    }
  }
}

Rect KeptFrame::placeOf(std::size_t tile) const {
  constexpr Size size = TileRecord::tile;
  const int columns = piecesToCover(record_.size.width, size.width);
  const int left = int(tile) % columns * size.width;
  const int top = int(tile) / columns * size.height;
  return intersect({left, top, left + size.width, top + size.height}, Rect::of(record_.size));
}

void KeptFrame::restore(Framebuffer& target, TileRecord& record) const {
  const bool comparable = record.size == record_.size;
  for (std::size_t index = 0; index < tiles_.size(); ++index) {
    if (comparable && record.fingerprints[index] == record_.fingerprints[index]) continue;
    const Rect place = placeOf(index);
    for (int y = 0; y < place.height(); ++y) {
      std::copy_n(&(*tiles_[index])[y * TileRecord::tile.width], place.width(), &target.row(place.top + y)[place.left]);
    }
  }
  record = record_;
}

}  // namespace heartloop
