/// Transparent facets, taken off front to back. They need no sorting, and may cut through each other.
#if defined(HEARTLOOP_RASTER_VEILS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HEARTLOOP_RASTER_VEILS_INL_H
#undef HEARTLOOP_RASTER_VEILS_INL_H
#else
#define HEARTLOOP_RASTER_VEILS_INL_H
#endif

#include "raster/depths-inl.h"

HWY_BEFORE_NAMESPACE();
namespace heartloop::world::HWY_NAMESPACE {

/// What is left of a tile's veils.
class Veils {
 public:
  /// Adds what shows of `facet` in front of `opaque`.
  HWY_INLINE void add(const Facet& facet, int index, Rect tile, const Depths& opaque) {
    scan(facet, tile, [&](const Cover& cover) HWY_ATTR {
      const Mask lanes = cover.lanes & (cover.slant.overBlock() > opaque.blocks[cover.block].nearness);
      if (any(lanes)) shreds_.push_back({cover.slant, index, std::uint16_t(cover.block), std::uint16_t(bitsOf(lanes))});
    });
  }

  [[nodiscard]] HWY_INLINE bool empty() const { return shreds_.empty(); }

  /// Puts the nearest of them into `layer`.
  HWY_INLINE void draw(Depths& layer) const {
    for (const Shred& shred : shreds_) {
      layer.blocks[shred.block].offer(lanesOf(shred), shred.slant.overBlock(), shred.facet);
    }
  }

  /// Drops what `layer` has shown, and all in the lanes that are not `pending`.
  HWY_INLINE void peel(const Depths& layer, const PerBlock<Mask>& pending) {
    std::size_t kept = 0;
    for (Shred shred : shreds_) {
      shred.lanes &= bitsOf(pending[shred.block] & ~equal(layer.blocks[shred.block].facet, shred.facet));
      shreds_[kept] = shred;
      kept += std::size_t(shred.lanes != 0);
    }
    shreds_.resize(kept);
  }

 private:
  /// A facet's part in one block.
  struct Shred {
    Slant slant;
    std::int32_t facet;
    std::uint16_t block;
    std::uint16_t lanes;
  };

  HWY_INLINE static Mask lanesOf(const Shred& shred) {
    const Ints ownBit = hn::Shl(Ints(1).raw, Ints::counting().raw);
    return 0 < (ownBit & int(shred.lanes));
  }

  std::vector<Shred> shreds_;
};

}  // namespace heartloop::world::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
