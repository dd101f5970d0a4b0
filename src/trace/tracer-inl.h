/// The light that comes back along a packet of rays, through every reflection and refraction.
#if defined(HEARTLOOP_TRACE_TRACER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HEARTLOOP_TRACE_TRACER_INL_H
#undef HEARTLOOP_TRACE_TRACER_INL_H
#else
#define HEARTLOOP_TRACE_TRACER_INL_H
#endif

#include <heartloop/core/error.h>

#include "trace/shadows-inl.h"

HWY_BEFORE_NAMESPACE();
namespace heartloop::world::HWY_NAMESPACE {

/// What some points of the picture show, in linear light.
struct Samples {
  Vec3s color;
  Vec3s plainColor;  ///< With the first surface's pattern blurred away. Patterns filter themselves.
  Ints object;       ///< The first one, or −1.
  Mask covered;      ///< Where the layers below do not show.
};

/// One thread's.
class Tracer {
 public:
  /// A ray that could change a pixel by less than this is not followed.
  static constexpr float faintest = 1 / 255.0F;

  /// The most surfaces on one ray's way. Those that do not turn it cost no bounce.
  static constexpr int maxDepth = 2 * World::maxBounces;

  HWY_INLINE Tracer(const Scenery& scenery, bool filtered, std::stop_token stop = {})
      : scenery_(scenery), stage_(scenery.stage), stop_(std::move(stop)), filtered_(filtered) {}

  /// `x` and `y` count pixels from the top left of a picture of `size`. `effort` is as for Shadows.
  HWY_INLINE Samples sample(Size size, Floats x, Floats y, Mask lanes, const Dice& dice, int effort) {
    const Sight sight = sightThrough(stage_.view, size, x, y);
    Samples samples;
    samples.color = follow(setOut(sight, lanes, dice, effort), &samples);
    samples.covered = stage_.haze ? sight.sees : -1 < samples.object;
    return samples;
  }

  /// What `surface` mirrors and lets through, where it is the first that `sight` meets.
  HWY_INLINE Vec3s beyond(const Sight& sight, const Surface& surface, const Finish& finish, const Dice& dice,
                          int effort) {
    return passedOn(setOut(sight, surface.lanes, dice, effort), surface, finish);
  }

 private:
  // Surfaces that give back more light than they get would make rays multiply without end.
  static constexpr int maxPackets = 4096;

  /// The refractive indices of what a ray is in, and of what is round that.
  struct Media {
    Floats inner, outer;
  };

  /// A stretch of the light's way, from one surface back to the one before.
  struct Leg {
    Rays rays;
    RayCone cone;
    Dice dice;
    Floats weight;   ///< Its share in the pixel.
    Floats bounces;  ///< How many more it may make.
    Media media;
    Mask lanes;
    int effort;
    int depth;
  };

  HWY_INLINE Leg setOut(const Sight& sight, Mask lanes, const Dice& dice, int effort) {
    packetsLeft_ = maxPackets;
    const RayCone cone = filtered_ ? sight.cone : RayCone{0, 0};
    return {sight.rays, cone, dice, 1, float(stage_.world.bounces), {1, 1}, lanes & sight.sees, effort, 0};
  }

  /// Black outside the leg's lanes. The leg from the camera also fills in `first`.
  HWY_NOINLINE HWY_FLATTEN Vec3s follow(const Leg& leg, Samples* first = nullptr) {
    throwIfStopped(stop_);
    Surface surface;
    Floats distance;
    findSurface(scenery_, workspace_, leg.rays, first ? &scenery_.fromEye : nullptr, leg.lanes, surface, distance);
    const Vec3s sky = select(leg.lanes, stage_.sky, Vec3(0));
    if (first) {
      first->object = surface.object;
      first->plainColor = sky;
    }
    if (none(surface.lanes)) return sky;

    surface.footprint = leg.cone.at(distance);
    const Finish finish = finishOf(stage_, surface);
    const Shadows shadows{scenery_, workspace_, surface, leg.dice, leg.effort};
    Shade light =
        shade(stage_.lamps, surface, finish, [&](const Lamp& lamp, const Sightline& line, Mask lanes) HWY_ATTR {
          return shadows(lamp, line, lanes, &scenery_.toLamps[&lamp - stage_.lamps.data()]);
        });
    if (any(surface.lanes & (finish.reflect + largest(finish.transmit) > 0))) {
      light.gloss += passedOn(leg, surface, finish);
    }
    if (stage_.haze) {
      const Floats clear = clearness(stage_, distance, surface.position);
      light = {light.matte * clear, mix(sky, light.gloss, clear)};
    }
    if (first) first->plainColor = select(surface.lanes, light.on(finish.meanColor), sky);
    return select(surface.lanes, light.on(finish.color), sky);
  }

  /// What `surface` mirrors and lets through.
  HWY_NOINLINE Vec3s passedOn(const Leg& leg, const Surface& surface, const Finish& finish) {
    Vec3s sum(Floats(0));
    const Floats metallic = select(finish.cookTorrance, finish.metallic, 0);
    Vec3s reflect = mix(Vec3(1), finish.color, metallic) * finish.reflect;

    if (const Mask lanes = surface.lanes & (leg.weight * largest(finish.transmit) >= faintest); any(lanes)) {
      Mask sheet = everyLane(false);
      forEachValue(surface.object, lanes, [&](int index, Mask alike) HWY_ATTR {
        if (stage_.objects[index].sheet) sheet |= alike;
      });
      const Mask entering = surface.entering & ~sheet;
      const Mask leaving = ~surface.entering & ~sheet;
      const Media& from = leg.media;
      const Media to{select(entering, finish.ior, select(leaving, from.outer, from.inner)),
                     select(entering, from.inner, select(leaving, 1, from.outer))};

      // Snell's law. Where it has no answer, the surface is a perfect mirror.
      const Floats ratio = select(leaving, finish.ior, from.inner) / to.inner;
      const Floats cosIn = dot(surface.normal, surface.toViewer);
      const Floats cosOutSquared = 1 - square(ratio) * (1 - square(cosIn));
      const Mask trapped = lanes & (cosOutSquared < 0);
      assign(trapped, reflect, Vec3(1));

      const Vec3s bent = leg.rays.direction * ratio + surface.normal * (ratio * cosIn - sqrt(max(cosOutSquared, 0)));
      const Floats cost = select(equal(ratio, 1), 0.0F, 1.0F);
      Leg next = onward(leg, surface, lanes & ~trapped, finish.transmit, cost);
      next.rays = surface.raysAlong(normalize(bent));
      next.media = to;
      if (worthFollowing(next)) sum = follow(next) * finish.transmit;
    }

    Leg next = onward(leg, surface, surface.lanes, reflect, 1);
    if (!worthFollowing(next)) return sum;
    const Vec3s way = mirrored(leg.rays.direction, surface.normal);
    next.rays = surface.raysAlong(select(finish.bumped | (finish.blur > 0), keptAbove(surface.face, way), way));
    const Mask fuzzy = next.lanes & (finish.blur > 0);
    if (any(fuzzy)) sum += scattered(next, fuzzy, surface, finish.blur) * reflect;
    next.lanes &= ~fuzzy;
    if (any(next.lanes)) sum += follow(next) * reflect;
    return sum;
  }

  /// The leg that carries on from `surface` with `share` of the light, but for its rays.
  HWY_INLINE static Leg onward(const Leg& leg, const Surface& surface, Mask lanes, const Vec3s& share, Floats cost) {
    const Floats weight = leg.weight * largest(share);
    return {{},
            {surface.footprint, leg.cone.spread},
            leg.dice.rolled(1),
            weight,
            leg.bounces - cost,
            leg.media,
            lanes & (weight >= faintest) & (leg.bounces >= cost),
            leg.depth == 0 ? (leg.effort + 1) / 2 : (leg.effort + 3) / 4,
            leg.depth + 1};
  }

  HWY_INLINE bool worthFollowing(const Leg& leg) {
    return any(leg.lanes) && leg.depth <= maxDepth && --packetsLeft_ > 0;
  }

  /// The mean of rays that stray from those of `mirror` in `lanes`.
  HWY_NOINLINE Vec3s scattered(const Leg& mirror, const Mask& lanes, const Surface& surface, const Floats& blur) {
    const int count = mirror.effort;
    const Tangents tangents = tangentsOf(mirror.rays.direction);
    Leg leg = mirror;
    leg.lanes = lanes;
    leg.effort = 1;
    // Each ray stands for its part of the cone, so the patterns that it sees come back blurred already.
    if (filtered_) leg.cone.spread += blur * (2 / std::sqrt(float(count)));
    return scoutedMean(count, lanes, 0.01F / mirror.weight, [&](int index) HWY_ATTR {
      leg.rays.direction =
          strayed(mirror.rays.direction, tangents, mirror.dice.onDisc(index, count), blur, surface.face);
      leg.dice = mirror.dice.rolled(float(index + 1));
      return follow(leg);
    });
  }

  const Scenery& scenery_;
  const Stage& stage_;
  std::stop_token stop_;
  bool filtered_;
  int packetsLeft_ = 0;
  Workspace workspace_;
};

}  // namespace heartloop::world::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
