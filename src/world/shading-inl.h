/// The shading function, and fog.
#if defined(HEARTLOOP_WORLD_SHADING_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HEARTLOOP_WORLD_SHADING_INL_H
#undef HEARTLOOP_WORLD_SHADING_INL_H
#else
#define HEARTLOOP_WORLD_SHADING_INL_H
#endif

#include <span>

#include "world/finish-inl.h"

HWY_BEFORE_NAMESPACE();
namespace heartloop::world::HWY_NAMESPACE {

/// The way from some points to a lamp.
struct Sightline {
  Vec3s direction;  ///< A unit vector.
  Floats distance;
};

/// A lamp's light at some points, were nothing in the way.
struct Incoming {
  Sightline line;
  Floats strength;
};

HWY_INLINE Incoming incomingFrom(const Lamp& lamp, const Vec3s& position) {
  if (lamp.kind == Light::Kind::sun) return {{-lamp.direction, horizon}, 1};
  const Vec3s toLamp = Vec3s(lamp.position) - position;
  const Floats squared = dot(toLamp, toLamp);
  const Floats shrink = inverseSqrt(squared);
  const Vec3s direction = toLamp * shrink;
  Floats strength = lamp.fade > 0 ? 1 / (1 + squared * lamp.fade) : 1;
  if (lamp.kind == Light::Kind::spot) {
    const float edge = std::max(lamp.cosUmbra - lamp.cosPenumbra, 1e-9F);
    strength *= smoothstep((-dot(direction, lamp.direction) - lamp.cosPenumbra) / edge);
  }
  return {{direction, squared * shrink}, strength};
}

/// GGX facets, Smith's masking and Schlick's Fresnel term, times π N·l to match a diffuse term of N·l.
HWY_INLINE Vec3s cookTorrance(const Surface& surface, const Finish& finish, const Vec3s& toLamp) {
  const Vec3s half = normalize(toLamp + surface.toViewer);
  const Floats alpha2 = square(square(clamp(finish.roughness, 0.04F, 1)));
  const Floats facets = alpha2 / square(square(dot(surface.normal, half)) * (alpha2 - 1) + 1);
  const auto masking = [&](Floats cosine) HWY_ATTR { return cosine + sqrt(mix(alpha2, 1, cosine * cosine)); };
  const Floats lit = dot(surface.normal, toLamp);
  const Floats seen = dot(surface.normal, surface.toViewer);
  const Floats grazing = 1 - dot(half, toLamp);
  const Vec3s headOn = mix(Vec3(0.04F), finish.color, finish.metallic);
  return mix(headOn, Vec3(1), square(square(grazing)) * grazing) * (facets * lit / (masking(lit) * masking(seen)));
}

/// The light that a surface gives back by itself, apart from what it mirrors and lets through.
struct Shade {
  Vec3s matte;  ///< Takes on the surface's colour.
  Vec3s gloss;

  [[nodiscard]] HWY_INLINE Vec3s on(const Vec3s& color) const { return color * matte + gloss; }
};

/// For shading where nothing casts a shadow.
struct Unshadowed {
  HWY_INLINE Vec3s operator()(const Lamp&, const Sightline&, Mask) const { return Vec3(1); }
};

/// `shadow(lamp, sightline, lanes)` gives the share of each colour of a lamp's light that arrives.
/// Of `surface`, only `lanes`, `position`, `normal` and `toViewer` are read.
template <class Shadow>
HWY_INLINE Shade shade(std::span<const Lamp> lamps, const Surface& surface, const Finish& finish, Shadow&& shadow) {
  Vec3s lit(Floats(0));
  Vec3s gloss(Floats(0));
  const Mask phong = ~finish.cookTorrance & (finish.specular > 0);
  const Mask answers = surface.lanes & (phong | finish.cookTorrance | (finish.diffuse > 0));
  for (const Lamp& lamp : lamps) {
    const Incoming incoming = incomingFrom(lamp, surface.position);
    const Vec3s& toLamp = incoming.line.direction;
    const Floats facing = dot(surface.normal, toLamp);
    const Mask lanes = answers & (facing > 0) & (incoming.strength > 0);
    if (none(lanes)) continue;

    const Vec3s arriving = lamp.shadows ? shadow(lamp, incoming.line, lanes) : Vec3s(Vec3(1));
    const Vec3s light = arriving * lamp.color * incoming.strength;
    assign(lanes, lit, lit + light * facing);
    if (any(lanes & phong)) {
      const Floats aligned = -dot(mirrored(toLamp, surface.normal), surface.toViewer);
      assign(lanes & phong & (aligned > 0), gloss, gloss + light * (finish.specular * pow(aligned, finish.shininess)));
    }
    if (any(lanes & finish.cookTorrance)) {
      assign(lanes & finish.cookTorrance, gloss, gloss + light * cookTorrance(surface, finish, toLamp));
    }
  }
  const Floats diffuse = select(finish.cookTorrance, finish.diffuse * (1 - finish.metallic), finish.diffuse);
  return {(Vec3s(Floats(1)) - finish.transmit) * (Vec3s(finish.ambient) + lit * diffuse), gloss};
}

/// The share of the light that survives the stage's fog, which it must have, on a ray of length `t` that ends at `end`.
HWY_INLINE Floats clearness(const Stage& stage, Floats t, const Vec3s& end) {
  const Haze& haze = *stage.haze;
  if (haze.from == Fog::From::lights) {
    // Suns are nowhere, so with no other light the ray's own length stands.
    Floats nearest = infinity;
    for (const Lamp& lamp : stage.lamps) {
      if (lamp.kind != Light::Kind::sun) nearest = min(nearest, length(end - lamp.position));
    }
    assign(nearest < infinity, t, nearest);
  }
  return exp2(max(t - haze.start, 0) * (-std::numbers::log2e_v<float> / haze.distance));
}

}  // namespace heartloop::world::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
