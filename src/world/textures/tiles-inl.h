/// Tiles in groups of four inside a border. They lie flat on a floor, and stand upright on a wall.
#if defined(HEARTLOOP_WORLD_TEXTURES_TILES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HEARTLOOP_WORLD_TEXTURES_TILES_INL_H
#undef HEARTLOOP_WORLD_TEXTURES_TILES_INL_H
#else
#define HEARTLOOP_WORLD_TEXTURES_TILES_INL_H
#endif

#include "world/textures/cell-inl.h"

HWY_BEFORE_NAMESPACE();
namespace heartloop::world::HWY_NAMESPACE {

inline Form form(Tiles& tiles) {
  return {"tiles",
          {{"a", &tiles.a},
           {"b", &tiles.b},
           {"border", &tiles.border},
           {"size", Positive{&tiles.size}},
           {"gap", &tiles.gap}}};
}

inline float periodOf(const Tiles& tiles) { return 2 * tiles.size + tiles.gap.value_or(0.1F * tiles.size); }

inline Recipe recipe(const Tiles& tiles) {
  const float tiled = 2 * tiles.size / periodOf(tiles);
  return {{{tiles.a, tiled * tiled / 2}, {tiles.b, tiled * tiled / 2}, {tiles.border, 1 - tiled * tiled}}};
}

/// Along one axis, the shares of a stretch that the first and the second tile of a group cover.
struct TileShares {
  Floats first, second;
};

/// x counts groups, with borders centred on whole numbers, and each tile is `side` of a group wide.
HWY_INLINE TileShares tileShares(Floats x, Floats width, float side) {
  const Floats half = clamp(width * 0.5F, 1e-6F, 0.5F);
  const auto share = [&](float middle) HWY_ATTR {
    const Floats away = abs((x - middle) - round(x - middle));
    const auto covered = [&](Floats gap) HWY_ATTR { return clamp(side / 2 - gap + half, 0, min(2 * half, side)); };
    return mix(side, (covered(away) + covered(1 - away)) / (2 * half), clarity(width, 1));
  };
  return {share(0.5F - side / 2), share(0.5F + side / 2)};
}

inline Vec3s color(const Tiles& tiles, const Patch& patch) {
  const Cell cell(patch, periodOf(tiles));
  const float side = tiles.size / periodOf(tiles);
  const Vec3s lean = abs(unmapNormal(patch.coat.fromTexture, patch.surface.face));
  const Mask facesX = lean.x > 1.01F * max(lean.y, lean.z);
  const Mask facesZ = ~facesX & (lean.z > 1.01F * lean.y);

  const auto shares = meanOver<Vec3s>(cell, [&](const Vec3s& p, const Vec3s& width) HWY_ATTR {
    const TileShares u = tileShares(select(facesX, p.y, p.x), select(facesX, width.y, width.x), side);
    const TileShares v = tileShares(select(facesZ, p.y, p.z), select(facesZ, width.y, width.z), side);
    const Floats a = u.first * v.first + u.second * v.second;
    const Floats b = u.first * v.second + u.second * v.first;
    return Vec3s(a, b, 1 - a - b);
  });
  return colorOver(tiles.a, patch) * shares.x + colorOver(tiles.b, patch) * shares.y +
         colorOver(tiles.border, patch) * shares.z;
}

}  // namespace heartloop::world::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
