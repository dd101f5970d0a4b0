/// The light that a block of samples gets from one layer of surfaces.
#if defined(HEARTLOOP_RASTER_SHADER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HEARTLOOP_RASTER_SHADER_INL_H
#undef HEARTLOOP_RASTER_SHADER_INL_H
#else
#define HEARTLOOP_RASTER_SHADER_INL_H
#endif

#include "raster/gouraud-inl.h"
#include "raster/ink-inl.h"
#include "raster/scouts-inl.h"
#include "trace/tracer-inl.h"

HWY_BEFORE_NAMESPACE();
namespace heartloop::world::HWY_NAMESPACE {

/// What a block has gathered from its layers so far, front to back, in linear light.
struct Tally {
  Vec3s color;
  Vec3s through;     ///< The share of what lies behind that gets through.
  Floats open;       ///< The share of each sample that nothing covers.
  Floats travelled;  ///< To the last surface.

  HWY_INLINE static Tally empty() { return {Vec3(0), Vec3(1), 1, 0}; }
};

/// One thread's.
class BlockShader {
 public:
  HWY_INLINE BlockShader(const RasterFrame& frame, Bins::Contents bin, Rect tile)
      : frame_(frame), stage_(frame.stage), bin_(bin), tile_(tile), scouts_(frame) {}

  /// Comes before the blocks of `quad`.
  HWY_INLINE void prepare(const Depths& depths, Quad quad) {
    if (Quad::possible && frame_.screen.zoom > 1 && castsShadows())
      scouts_.send(bin_.facets, depths, tile_, quad, workspace_);
  }

  /// Shades all of `quad` with one packet. Its samples must see opaque facets.
  HWY_INLINE Wash washOver(const Depths& depths, Quad quad) {
    scouts_.dismiss();
    samples_ = quad.onScreen(tile_, Quad::spread());
    sampleWidth_ = Quad::stepAcross;
    Tally tally = Tally::empty();
    addFacets(quad.facetsIn(depths), everyLane(true), tally);
    return Wash(tally.color);
  }

  /// Adds the `facets` that are next in the `pending` lanes, and returns those that have more to see.
  HWY_INLINE Mask add(int column, int row, Ints facets, Mask pending, Tally& tally) {
    column_ = column;
    row_ = row;
    samples_ = samplesIn(tile_, column, row);
    sampleWidth_ = 1;
    if (const Mask lanes = pending & (Depths::nothing < facets); any(lanes)) addFacets(facets, lanes, tally);
    if (const Mask lanes = pending & equal(facets, Depths::meshless); any(lanes)) addMeshless(lanes, tally);
    if (const Mask lanes = pending & equal(facets, Depths::nothing); any(lanes)) {
      // The layers below show only where the camera itself sees nothing.
      if (stage_.haze) assign(lanes, tally.open, 0);
      assign(lanes, tally.color, tally.color + (tally.through - Vec3s(tally.open)) * stage_.sky);
    }
    return pending & (bin_.firstVeil - 1 < facets) & (largest(tally.through) >= Tracer::faintest);
  }

  /// Casts rays at the bodies that have no mesh, and gives the distance to them.
  HWY_INLINE Floats findMeshless(const Sight& sight, Mask lanes, Surface& surface) {
    Floats distance;
    findSurface(*frame_.meshless, workspace_, sight.rays, nullptr, lanes, surface, distance);
    return distance;
  }

 private:
  /// Lines stay in sight where no lamp shines.
  static constexpr float leastLineLight = 0.25F;

  /// Which lanes are drawn in which way.
  struct Ways {
    Mask gouraud, flat, wire, inked, grid, veil;

    HWY_INLINE static Ways plain() {
      const Mask no = everyLane(false);
      return {no, no, no, no, no, no};
    }
  };

  [[nodiscard]] HWY_INLINE bool castsShadows() const { return stage_.world.shadows && frame_.scenery; }
  [[nodiscard]] HWY_INLINE int effort() const {
    return frame_.screen.zoom > 1 ? Scouts::effort : Shadows::smoothEffort;
  }

  HWY_NOINLINE HWY_FLATTEN void addFacets(const Ints& facets, const Mask& lanes, Tally& tally) {
    const Fragments fragments(frame_, bin_.facets, facets, lanes, samples_);
    Ways ways = Ways::plain();
    ways.veil = bin_.firstVeil - 1 < facets;
    fragments.forEachPiece([&](const Piece& piece, Mask alike) HWY_ATTR {
      if (piece.shading == Shading::gouraud) ways.gouraud |= alike;
      if (piece.shading == Shading::flat) ways.flat |= alike;
      if (piece.style == Style::wireframe) ways.wire |= alike;
      if (piece.style == Style::wireframe && piece.endless) ways.grid |= alike;
      if (piece.style == Style::mixed) ways.inked |= alike;
    });
    const Sight sight = sightAt(frame_.screen, fragments.samples);
    Surface surface;
    const Floats distance = fragments.locate(sight, surface);

    addSurface(sight, surface, distance, &fragments, ways, tally);
  }

  HWY_NOINLINE void addMeshless(const Mask& lanes, Tally& tally) {
    const Sight sight = sightAt(frame_.screen, samples_);
    Surface surface;
    const Floats distance = findMeshless(sight, lanes, surface);
    if (any(surface.lanes)) addSurface(sight, surface, distance, nullptr, Ways::plain(), tally);
  }

  /// Plain `ways` need no `fragments`.
  HWY_NOINLINE HWY_FLATTEN void addSurface(const Sight& sight, Surface& surface, const Floats& distance,
                                           const Fragments* fragments, const Ways& ways, Tally& tally) {
    const Mask lanes = surface.lanes;
    surface.footprint = frame_.filtered ? sight.cone.at(distance) * sampleWidth_ : 0;
    Finish finish = finishOf(stage_, surface);
    if (any(ways.wire)) {
      assign(ways.wire, finish.ambient, max(finish.ambient, leastLineLight));
      assign(ways.wire, finish.transmit, Vec3(0));
      assign(ways.wire, finish.reflect, 0);
    }
    Vec3s color = lightOn(surface, finish, fragments, ways).on(finish.color);

    // What a veil lets through is the next layer. All other light from elsewhere takes rays.
    Vec3s through = select(ways.veil, finish.transmit, Vec3(0));
    if (frame_.plan.needsRays) {
      assign(ways.veil, finish.transmit, Vec3(0));
      finish.bumped |= ~(dot(surface.normal, surface.face) > 0.9999F);
      if (any(lanes & (finish.reflect + largest(finish.transmit) > 0))) {
        color += Tracer(*frame_.scenery, frame_.filtered).beyond(sight, surface, finish, dice(), effort());
      }
    }

    const Floats ink = any(ways.inked | ways.grid) ? inkOn(frame_.screen, *fragments) : 0;
    if (any(ways.inked)) {
      assign(ways.inked, color, inked(color, finish.meanColor, ink));
      assign(ways.inked, through, through * (1 - ink));
    }
    if (stage_.haze) {
      const Floats clear = clearness(stage_, distance - tally.travelled, surface.position);
      color = mix(stage_.sky, color, clear);
      through = through * clear;
    }

    // A grid is only its lines.
    const Floats cover = select(lanes, select(ways.grid, ink, 1), 0);
    assign(lanes, tally.color, tally.color + tally.through * color * cover);
    assign(lanes, tally.through, tally.through * mix(Vec3(1), through, cover));
    assign(lanes & ~ways.grid, tally.travelled, distance);
    tally.open *= 1 - cover;
  }

  HWY_INLINE Shade lightOn(const Surface& surface, const Finish& finish, const Fragments* fragments, const Ways& ways) {
    const auto shadow = [&](const Lamp& lamp, Mask lanes, const auto& aim)
                            HWY_ATTR { return shadowOn(surface, lamp, lanes & ~ways.wire, aim); };
    Shade light{Vec3(0), Vec3(0)};
    if (any(surface.lanes & ~ways.gouraud)) {
      const bool anyFlat = any(ways.flat);
      Surface middle;
      if (anyFlat) middle = movedToMiddles(surface, *fragments, ways.flat);
      light = shade(stage_.lamps, anyFlat ? middle : surface, finish,
                    [&](const Lamp& lamp, const Sightline& line, Mask lanes) HWY_ATTR {
                      return shadow(lamp, lanes & ~ways.gouraud, [&]() HWY_ATTR {
                        return anyFlat ? incomingFrom(lamp, surface.position).line : line;
                      });
                    });
    }
    if (any(ways.gouraud)) {
      const Shade blended = gouraudShade(frame_, *fragments, ways.gouraud, surface, finish, shadow);
      assign(ways.gouraud, light.matte, blended.matte);
      assign(ways.gouraud, light.gloss, blended.gloss);
    }
    return light;
  }

  /// A flat triangle is lit at the middle of its longest side, so the two halves of a rectangle look the same.
  [[nodiscard]] HWY_INLINE Surface movedToMiddles(Surface surface, const Fragments& fragments, Mask flat) const {
    const auto& [a, b, c] = fragments.positions;
    const Vec3s sides(dot(b - c, b - c), dot(c - a, c - a), dot(a - b, a - b));
    const Floats longest = largest(sides);
    const Vec3s middle = select(equal(sides.x, longest), b + c, select(equal(sides.y, longest), c + a, a + b)) * 0.5F;
    fragments.forEachPiece([&](const Piece& piece, Mask lanes)
                               HWY_ATTR { assign(lanes & flat, surface.position, mapPoint(piece.toWorld, middle)); });
    surface.toViewer = towardsEye(frame_.screen, surface.position);
    return surface;
  }

  /// Other lanes than `lanes` get all the light.
  template <class Aim>
  HWY_INLINE Vec3s shadowOn(const Surface& surface, const Lamp& lamp, Mask lanes, const Aim& aim) {
    Vec3s share = Vec3(1);
    if (!castsShadows() || !lamp.shadows) return share;
    lanes = scouts_.recall(&lamp - stage_.lamps.data(), column_, row_, surface.object, lanes, share);
    if (none(lanes)) return share;
    return select(lanes, Shadows{*frame_.scenery, workspace_, surface, dice(), effort()}(lamp, aim(), lanes), share);
  }

  [[nodiscard]] HWY_INLINE Dice dice() const { return Dice::at(samples_.x, samples_.y); }

  const RasterFrame& frame_;
  const Stage& stage_;
  Bins::Contents bin_;
  Rect tile_;
  int column_ = 0;  ///< Of the block in hand.
  int row_ = 0;
  float sampleWidth_ = 1;  ///< Of the packet in hand, in samples.
  Vec2s samples_;
  Workspace workspace_;
  Scouts scouts_;
};

}  // namespace heartloop::world::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
