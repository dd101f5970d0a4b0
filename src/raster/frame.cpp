#include "raster/frame.h"

#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/frame.cpp"
#include <hwy/foreach_target.h>

#include "raster/darkroom-inl.h"
#include "raster/shader-inl.h"

HWY_BEFORE_NAMESPACE();
namespace heartloop::world::HWY_NAMESPACE {
namespace {

/// Draws a tile one layer at a time. Each layer is the nearest surface behind the last, so veils need no sorting, and
/// may cut through each other.
class TilePainter {
 public:
  HWY_INLINE TilePainter(const RasterFrame& frame, int tile, Framebuffer& target)
      : frame_(frame),
        bin_(frame.bins.of(tile)),
        area_(frame.screen.samplesOf(tile)),
        blocks_(blocksOver(Rect::of(area_.size()))),
        shader_(frame, bin_, area_),
        darkroom_(frame.screen, tile, target) {}

  HWY_INLINE void paint() {
    drawOpaque();
    if (bin_.firstVeil == int(bin_.facets.size())) {
      shadeLayer(opaque_, 0);
    } else {
      for (Depths::Block& block : passed_.blocks) block = {infinity, Depths::nothing};
      int layer = 0;
      do {
        drawVeils();
      } while (shadeLayer(layer_, layer++));
    }
    darkroom_.finish();
  }

 private:
  /// As many as a ray goes through.
  static constexpr int maxLayers = 2 * World::maxBounces;

  HWY_NOINLINE void drawOpaque() {
    for (Depths::Block& block : opaque_.blocks) block = Depths::Block::empty();
    for (int facet = 0; facet < bin_.firstVeil; ++facet) {
      scan(*bin_.facets[facet], area_, [&](int block, Mask lanes, Floats nearness) HWY_ATTR {
        opaque_.blocks[block].offer(lanes, nearness, facet);
      });
    }
    const Rect meshless = heartloop::intersect(frame_.plan.meshlessArea, area_);
    if (!meshless.empty()) drawMeshless(blocksOver(meshless.moved(-area_.left, -area_.top)));
  }

  HWY_NOINLINE void drawMeshless(Rect blocks) {
    const Screen& screen = frame_.screen;
    for (int row = blocks.top; row < blocks.bottom; ++row) {
      throwIfStopped(frame_.stop);
      for (int column = blocks.left; column < blocks.right; ++column) {
        const Sight sight = sightAt(screen, samplesIn(area_, column, row));
        Surface surface;
        const Floats depth =
            shader_.findMeshless(sight, sight.sees, surface) * dot(sight.rays.direction, screen.view.forward);
        opaque_.blocks[row * blocksInRow + column].offer(surface.lanes, screen.parallel ? -depth : 1 / depth,
                                                         Depths::meshless);
      }
    }
  }

  /// Of veils at one depth, each has its turn.
  HWY_NOINLINE void drawVeils() {
    for (int block = 0; block < blocksInTile; ++block) {
      const Mask pending = passed_.blocks[block].nearness > -infinity;
      layer_.blocks[block] = {opaque_.blocks[block].nearness,
                              select(pending, opaque_.blocks[block].facet, Depths::nothing)};
    }
    for (int facet = bin_.firstVeil; facet < int(bin_.facets.size()); ++facet) {
      scan(*bin_.facets[facet], area_, [&](int block, Mask lanes, Floats nearness) HWY_ATTR {
        const Depths::Block& last = passed_.blocks[block];
        const Mask behind = (nearness < last.nearness) | (equal(nearness, last.nearness) & (last.facet < facet));
        layer_.blocks[block].offer(lanes & behind, nearness, facet);
      });
    }
  }

  /// Returns whether there is more to see.
  HWY_NOINLINE bool shadeLayer(const Depths& depths, int layer) {
    bool more = false;
    for (int top = 0; top < blocks_.bottom; top += 2) {
      throwIfStopped(frame_.stop);
      for (int left = 0; left < blocks_.right; left += 2) {
        shader_.prepare(depths, left, top);
        for (int corner = 0; corner < 4; ++corner)
          more |= shadeBlock(depths, layer, left + corner % 2, top + corner / 2);
      }
    }
    return more;
  }

  HWY_INLINE bool shadeBlock(const Depths& depths, int layer, int column, int row) {
    const int block = row * blocksInRow + column;
    if (!blocks_.contains(column, row) || (layer > 0 && none(passed_.blocks[block].nearness > -infinity))) return false;
    const auto& [nearness, facets] = depths.blocks[block];
    Tally tally = layer == 0 ? Tally::empty() : tallies_[block];
    shader_.add(column, row, facets, tally);

    const bool more = any(tally.pending) && layer < maxLayers;
    if (&depths == &layer_)
      passed_.blocks[block] = {more ? select(tally.pending, nearness, -infinity) : -infinity, facets};
    if (more) {
      tallies_[block] = tally;
    } else {
      darkroom_.take(column, row, tally.color, 1 - tally.open);
    }
    return more;
  }

  const RasterFrame& frame_;
  Bins::Contents bin_;
  Rect area_;
  Rect blocks_;
  BlockShader shader_;
  Darkroom darkroom_;
  Depths opaque_;
  Depths layer_;   ///< The one in hand.
  Depths passed_;  ///< The one before, and infinitely far where there is no more to see.
  PerBlock<Tally> tallies_;
};

void paintTile(const RasterFrame& frame, int tile, Framebuffer& target) { TilePainter(frame, tile, target).paint(); }

void lightPart(const RasterFrame& frame, int piece, int first, int end) { fillTables(frame, piece, first, end); }

}  // namespace
}  // namespace heartloop::world::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace heartloop::world {

HWY_EXPORT(paintTile);
HWY_EXPORT(lightPart);

void lightVertices(const RasterFrame& frame, int piece, int first, int end) {
  HWY_DYNAMIC_DISPATCH(lightPart)(frame, piece, first, end);
}

void rasterizeTile(const RasterFrame& frame, int tile, Framebuffer& target) {
  const bool bare = frame.bins.of(tile).facets.empty() && !frame.stage.haze &&
                    intersect(frame.plan.meshlessArea, frame.screen.samplesOf(tile)).empty();
  if (!bare) return HWY_DYNAMIC_DISPATCH(paintTile)(frame, tile, target);
  const Rect pixels = frame.screen.pixelsOf(tile);
  for (int y = pixels.top; y < pixels.bottom; ++y) std::fill_n(&target.row(y)[pixels.left], pixels.width(), 0);
}

}  // namespace heartloop::world
#endif
