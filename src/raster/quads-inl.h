/// Two by two blocks of samples, and the one packet that can stand for them all in anti-aliasing.
/// Its lanes are spread over the quad from corner to corner, so they surround every sample.
#if defined(HEARTLOOP_RASTER_QUADS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HEARTLOOP_RASTER_QUADS_INL_H
#undef HEARTLOOP_RASTER_QUADS_INL_H
#else
#define HEARTLOOP_RASTER_QUADS_INL_H
#endif

#include "raster/depths-inl.h"

HWY_BEFORE_NAMESPACE();
namespace heartloop::world::HWY_NAMESPACE {

struct Quad {
  /// A block of one row has too few lanes to surround anything.
  static constexpr bool possible = blockSize.height > 1;

  /// From one lane of the packet to the next, in samples.
  static constexpr float stepAcross = (2.0F * blockSize.width - 1) / (blockSize.width - 1);
  static constexpr float stepDown = (2.0F * blockSize.height - 1) / std::max(blockSize.height - 1, 1);

  int column, row;  ///< Of its first block.

  [[nodiscard]] int block(int corner) const { return (row + corner / 2) * blocksInRow + column + corner % 2; }

  /// Where each lane lies, in samples from the quad's corner.
  HWY_INLINE static Vec2s spread() { return {toFloats(laneColumns()) * stepAcross, toFloats(laneRows()) * stepDown}; }

  /// Where `offsets` from its corner lie on the screen.
  [[nodiscard]] HWY_INLINE Vec2s onScreen(Rect tile, const Vec2s& offsets) const {
    return {offsets.x + (tile.left + column * blockSize.width), offsets.y + (tile.top + row * blockSize.height)};
  }

  /// What the sample nearest to each lane sees.
  [[nodiscard]] HWY_INLINE Ints facetsIn(const Depths& depths) const {
    const Ints x = nearestSmallInts(spread().x);
    const Ints y = nearestSmallInts(spread().y);
    const auto lane = hn::IndicesFromVec(IntTag(), ((y & (blockSize.height - 1)) * blockSize.width + (x & 3)).raw);
    const auto from = [&](int corner)
                          HWY_ATTR { return Ints(hn::TableLookupLanes(depths.blocks[block(corner)].facet.raw, lane)); };
    const Mask left = x < blockSize.width;
    return select(y < blockSize.height, select(left, from(0), from(1)), select(left, from(2), from(3)));
  }
};

/// A colour that changes evenly between the four corners of a quad.
class Wash {
 public:
  /// `colors` are those at Quad::spread.
  HWY_INLINE explicit Wash(const Vec3s& colors) : colors_(colors) {}

  /// Whether the colours between the corners agree, to within about one step of a pixel's bytes.
  [[nodiscard]] HWY_INLINE bool fits() const {
    // Two rows of lanes have none between them to betray an edge, so both must be like the quad's middle.
    const Floats y = blockSize.height > 2 ? Quad::spread().y : Quad::stepDown / 2;
    const Vec3s error = at({Quad::spread().x, y}) - colors_;
    // The eye's scale is about the square root of light.
    constexpr float step = 1.5F / 255;
    return none(~(largest(error * error - (abs(colors_) + Vec3(0.002F)) * (step * step)) <= 0));
  }

  [[nodiscard]] HWY_INLINE Vec3s inBlock(int corner) const {
    return at(placesInBlock(corner % 2 * blockSize.width, corner / 2 * blockSize.height));
  }

 private:
  [[nodiscard]] HWY_INLINE Vec3s at(const Vec2s& offsets) const {
    const auto along = [&](int first) HWY_ATTR {
      return mix(spreadLane(colors_, first), spreadLane(colors_, first + blockSize.width - 1),
                 offsets.x * (1.0F / (2 * blockSize.width - 1)));
    };
    return mix(along(0), along(laneCount - blockSize.width), offsets.y * (1.0F / (2 * blockSize.height - 1)));
  }

  Vec3s colors_;
};

}  // namespace heartloop::world::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
