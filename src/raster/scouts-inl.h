/// Shadow rays for anti-aliasing. One packet scouts a quad, and a block casts its own only near a shadow's edge.
#if defined(HEARTLOOP_RASTER_SCOUTS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HEARTLOOP_RASTER_SCOUTS_INL_H
#undef HEARTLOOP_RASTER_SCOUTS_INL_H
#else
#define HEARTLOOP_RASTER_SCOUTS_INL_H
#endif

#include <bit>

#include "raster/fragments-inl.h"
#include "raster/quads-inl.h"
#include "trace/shadows-inl.h"

HWY_BEFORE_NAMESPACE();
namespace heartloop::world::HWY_NAMESPACE {

class Scouts {
 public:
  /// Four samples share a pixel's rays to a lamp with a radius.
  static constexpr int effort = Shadows::smoothEffort / 4;

  HWY_INLINE explicit Scouts(const RasterFrame& frame) : frame_(frame) {}

  /// Forgets the last quad.
  HWY_INLINE void dismiss() { reported_ = 0; }

  HWY_NOINLINE HWY_FLATTEN void send(std::span<const Facet* const> bin, const Depths& depths, Rect tile, Quad quad,
                                     Workspace& workspace) {
    const Ints facets = quad.facetsIn(depths);
    const Mask lanes = Depths::nothing < facets;
    reported_ = 0;
    if (std::popcount(bitsOf(lanes)) <= laneCount / 4) return;  // So few may as well cast their own rays.

    const Vec2s samples = quad.onScreen(tile, {round(Quad::spread().x), round(Quad::spread().y)});
    Surface surface;
    Fragments(frame_, bin, facets, lanes, samples).locate(sightAt(frame_.screen, samples), surface);
    objects_ = surface.object;
    const Shadows shadows{*frame_.scenery, workspace, surface, Dice::at(samples.x, samples.y), effort};
    for (; reported_ < std::min(frame_.stage.lamps.size(), reports_.size()); ++reported_) {
      const Lamp& lamp = frame_.stage.lamps[reported_];
      const Incoming incoming = incomingFrom(lamp, surface.position);
      Report& report = reports_[reported_];
      report.lanes = lanes & (dot(surface.normal, incoming.line.direction) > 0) & (incoming.strength > 0);
      if (lamp.shadows && any(report.lanes)) {
        report.share = shadows(lamp, incoming.line, report.lanes);
      } else {
        report.lanes = everyLane(false);
      }
    }
  }

  /// Fills in `share` for those `lanes` of a block on whose object all the scouts nearby agree. Returns the others.
  HWY_INLINE Mask recall(std::size_t lamp, int column, int row, Ints objects, Mask lanes, Vec3s& share) const {
    if (lamp >= reported_) return lanes;
    const Report& report = reports_[lamp];
    const Mask farColumn = equal(laneColumns(), column % 2 == 0 ? blockSize.width - 1 : 0);
    const Mask farRow = equal(laneRows(), blockSize.height < 4 ? -1 : row % 2 == 0 ? blockSize.height - 1 : 0);
    const Mask nearby = report.lanes & ~farColumn & ~farRow;
    Mask unknown = lanes;
    forEachValue(objects, lanes, [&](int object, Mask alike) HWY_ATTR {
      const Mask witnesses = nearby & equal(objects_, object);
      if (none(witnesses)) return;
      const Vec3s said = spreadLane(report.share, firstOf(witnesses));
      if (any(witnesses & (largest(abs(report.share - said)) > 0))) return;
      assign(alike, share, said);
      unknown = unknown ^ alike;
    });
    return unknown;
  }

 private:
  /// Further lamps get rays from every sample.
  static constexpr int maxLamps = 32;

  struct Report {
    Vec3s share;
    Mask lanes;
  };

  const RasterFrame& frame_;
  std::size_t reported_ = 0;
  Ints objects_;
  std::array<Report, maxLamps> reports_;
};

}  // namespace heartloop::world::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
