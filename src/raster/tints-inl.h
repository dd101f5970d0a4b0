/// The quickest Gouraud shading: where a vertex's colour is final, it is spread over a facet as its depth is.
#if defined(HEARTLOOP_RASTER_TINTS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HEARTLOOP_RASTER_TINTS_INL_H
#undef HEARTLOOP_RASTER_TINTS_INL_H
#else
#define HEARTLOOP_RASTER_TINTS_INL_H
#endif

#include "raster/depths-inl.h"
#include "raster/frame.h"

HWY_BEFORE_NAMESPACE();
namespace heartloop::world::HWY_NAMESPACE {

/// The colours of the samples that see Depths::tinted.
class Tints {
 public:
  /// `facet` must be a whole triangle of a piece whose tables are finished.
  HWY_INLINE void draw(const RasterFrame& frame, const Facet& facet, Rect tile, Depths& depths) {
    const VertexLight::Tables& tables = frame.vertexLight.tables[facet.piece];
    const Mesh::Triangle entries = tables.entriesOf(facet);
    const int second = facet.fromBehind != frame.plan.pieces[facet.piece].mirrored ? 1 : 2;
    const auto& [a, b, c] = facet.corners;
    // In perspective it is colour times nearness that is linear across the picture.
    const auto valueAt = [&](int corner, const Spot& spot) {
      return tables.table(facet.fromInside, 0)[entries[corner]] * (frame.screen.parallel ? 1 : spot.nearness);
    };
    const Vec3 start = valueAt(0, a);
    const auto [perX, perY] = facet.slopesOf<float>(valueAt(second, b) - start, valueAt(3 - second, c) - start);

    scan(facet, tile, [&, perX = perX, perY = perY](const Cover& cover) HWY_ATTR {
      const Mask shown = depths.blocks[cover.block].offer(cover.lanes, cover.slant.overBlock(), Depths::tinted);
      assign(shown, values_[cover.block], Vec3s(start) + Vec3s(perX) * cover.offset.x + Vec3s(perY) * cover.offset.y);
    });
  }

  /// Black outside `lanes`.
  [[nodiscard]] HWY_INLINE Vec3s colorIn(int block, Mask lanes, const Screen& screen, const Depths& depths) const {
    return select(lanes, values_[block], Vec3(0)) * (screen.parallel ? 1 : 1 / depths.blocks[block].nearness);
  }

 private:
  PerBlock<Vec3s> values_;  ///< Set only where a facet has been drawn.
};

}  // namespace heartloop::world::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
