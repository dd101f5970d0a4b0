#include "raster/frame.h"

#include <hwy/cache_control.h>

#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/frame.cpp"
#include <hwy/foreach_target.h>

#include "raster/darkroom-inl.h"
#include "raster/shader-inl.h"
#include "raster/tints-inl.h"
#include "raster/veils-inl.h"

HWY_BEFORE_NAMESPACE();
namespace heartloop::world::HWY_NAMESPACE {
namespace {

/// Draws a tile one layer at a time. Each layer is the nearest surface behind the last.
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
    const auto isTinted = [&](const Facet* facet) { return frame_.vertexLight.tables[facet->piece].finished; };
    const bool nothingToShade = !frame_.stage.haze && !frame_.meshless && std::ranges::all_of(bin_.facets, isTinted);
    nothingToShade ? showTints() : shadeLayers();
    darkroom_.finish();
  }

 private:
  HWY_NOINLINE HWY_FLATTEN void drawOpaque() {
    for (Depths::Block& block : opaque_.blocks) block = Depths::Block::empty();
    for (int index = 0; index < bin_.firstVeil; ++index) {
      hwy::Prefetch(bin_.facets[std::min(index + 8, bin_.firstVeil - 1)]);
      const Facet& facet = *bin_.facets[index];
      if (frame_.vertexLight.tables[facet.piece].finished) {
        tints_.draw(frame_, facet, area_, opaque_);
        continue;
      }
      scan(facet, area_, [&](const Cover& cover) HWY_ATTR {
        opaque_.blocks[cover.block].offer(cover.lanes, cover.slant.overBlock(), index);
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

  HWY_NOINLINE HWY_FLATTEN void showTints() {
    for (int block = 0; block < blocks_.bottom * blocksInRow; ++block) {
      const Mask lanes = equal(opaque_.blocks[block].facet, Depths::tinted);
      darkroom_.take(block % blocksInRow, block / blocksInRow, tints_.colorIn(block, lanes, frame_.screen, opaque_),
                     select(lanes, 1.0F, 0.0F));
    }
  }

  HWY_INLINE void shadeLayers() {
    findVeils();
    for (int block = 0; block < blocksInTile; ++block) {
      pending_[block] = everyLane(blocks_.contains(block % blocksInRow, block / blocksInRow));
    }
    for (int layer = 0; shadeLayer(veils_.empty() ? opaque_ : drawVeils(), layer); ++layer)
      veils_.peel(layer_, pending_);
  }

  HWY_NOINLINE HWY_FLATTEN void findVeils() {
    for (int facet = bin_.firstVeil; facet < int(bin_.facets.size()); ++facet) {
      veils_.add(*bin_.facets[facet], facet, area_, opaque_);
    }
  }

  HWY_INLINE const Depths& drawVeils() {
    layer_ = opaque_;
    veils_.draw(layer_);
    return layer_;
  }

  /// Returns whether there is more to see.
  HWY_NOINLINE HWY_FLATTEN bool shadeLayer(const Depths& depths, int layer) {
    bool more = false;
    for (int top = 0; top < blocks_.bottom; top += 2) {
      throwIfStopped(frame_.stop);
      for (int left = 0; left < blocks_.right; left += 2) {
        const Quad quad{left, top};
        const auto pendingIn = [&](int corner) HWY_ATTR { return pending_[quad.block(corner)]; };
        if (none(pendingIn(0) | pendingIn(1) | pendingIn(2) | pendingIn(3))) continue;
        if (Quad::possible && frame_.screen.zoom > 1 && layer == 0 && wash(depths, quad)) continue;
        shader_.prepare(depths, quad);
        for (int corner = 0; corner < 4; ++corner)
          more |= shadeBlock(depths, layer, left + corner % 2, top + corner / 2);
      }
    }
    return more;
  }

  /// Most of a picture has no edge to smooth. Returns whether one packet was enough to finish `quad`.
  HWY_INLINE bool wash(const Depths& depths, Quad quad) {
    // Where there is fine detail, trying every time would only add to the work.
    if (failedWashes_ > 2 && ++failedWashes_ % 4 != 0) return false;
    if (!seesOneSurface(depths, quad)) return false;
    const Wash wash = shader_.washOver(depths, quad);
    if (!wash.fits()) {
      ++failedWashes_;
      return false;
    }
    failedWashes_ = 0;
    for (int corner = 0; corner < 4; ++corner) {
      darkroom_.take(quad.column + corner % 2, quad.row + corner / 2, wash.inBlock(corner), 1);
      pending_[quad.block(corner)] = everyLane(false);
    }
    return true;
  }

  /// Whether all the samples of `quad` see one opaque piece, with no lines on it.
  [[nodiscard]] HWY_INLINE bool seesOneSurface(const Depths& depths, Quad quad) const {
    int piece = -1;
    bool alone = true;
    for (int corner = 0; corner < 4 && alone; ++corner) {
      const Ints facets = depths.blocks[quad.block(corner)].facet;
      if (any((facets < 0) | (bin_.firstVeil - 1 < facets))) return false;
      forEachValue(facets, everyLane(true), [&](int facet, Mask) HWY_ATTR {
        if (piece < 0) piece = bin_.facets[facet]->piece;
        alone &= bin_.facets[facet]->piece == piece;
      });
    }
    return alone && frame_.plan.pieces[piece].style == Style::shaded;
  }

  HWY_INLINE bool shadeBlock(const Depths& depths, int layer, int column, int row) {
    const int block = row * blocksInRow + column;
    if (none(pending_[block])) return false;
    Tally tally = layer == 0 ? Tally::empty() : tallies_[block];
    const Ints facets = depths.blocks[block].facet;
    if (const Mask lanes = pending_[block] & equal(facets, Depths::tinted); any(lanes)) {
      tally.color += tally.through * tints_.colorIn(block, lanes, frame_.screen, depths);
      assign(lanes, tally.open, 0);
    }
    pending_[block] = shader_.add(column, row, facets, pending_[block], tally) & everyLane(layer < Tracer::maxDepth);
    const bool more = any(pending_[block]);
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
  Tints tints_;
  Veils veils_;
  Depths layer_;            ///< The nearest veils that are left, over what is opaque.
  PerBlock<Mask> pending_;  ///< Where there is more to see.
  PerBlock<Tally> tallies_;
  int failedWashes_ = 0;  ///< In a row.
};

void paintTile(const RasterFrame& frame, int tile, Framebuffer& target) { TilePainter(frame, tile, target).paint(); }

HWY_FLATTEN void lightPart(const RasterFrame& frame, int piece, int first, int end) {
  fillTables(frame, piece, first, end);
}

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
  throwIfStopped(frame.stop);
  const bool bare = frame.bins.of(tile).facets.empty() && !frame.stage.haze &&
                    intersect(frame.plan.meshlessArea, frame.screen.samplesOf(tile)).empty();
  if (!bare) return HWY_DYNAMIC_DISPATCH(paintTile)(frame, tile, target);
  const Rect pixels = frame.screen.pixelsOf(tile);
  for (int y = pixels.top; y < pixels.bottom; ++y) std::fill_n(&target.row(y)[pixels.left], pixels.width(), 0);
}

}  // namespace heartloop::world
#endif
