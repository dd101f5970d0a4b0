#include "draw/band.h"

#include <heartloop/core/error.h>

#include <bit>
#include <cstring>
#include <utility>

#include "core/fingerprint.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "draw/band.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// Each builds on those before it.
// clang-format off
#include "core/packing-inl.h"
#include "draw/lanes-inl.h"
#include "draw/binning-inl.h"
#include "draw/coverage-inl.h"
#include "draw/gradient-inl.h"
#include "draw/sampling-inl.h"
#include "draw/painting-inl.h"
#include "draw/writing-inl.h"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace heartloop::HWY_NAMESPACE {
namespace {

/// What can be seen in a tile: one colour, under some commands.
struct TileView {
  Pixel base;
  std::span<const Command> commands;
  std::uint64_t fingerprint;
};

constexpr std::uint64_t plainFingerprint(Pixel color) { return std::uint64_t{1} << 32 | color; }

/// Leaves out all that an opaque fill hides.
HWY_INLINE TileView viewOf(const DrawList& list, std::span<const Command> commands) {
  Pixel base = list.background;
  std::uint64_t fingerprint = 0;
  bool foreseeable = true;
  int depth = 0;
  std::size_t first = commands.size();
  while (first > 0) {
    const Cover& cover = commands[first - 1].cover;
    const Item& item = list.items[commands[first - 1].item];
    const auto* fill = std::get_if<Fill>(&item.action);
    const bool hides = fill != nullptr && fill->opaque && depth == 0 && cover.whole();
    if (hides) base = 0;
    if (const auto* solid = hides ? std::get_if<SolidShader>(&fill->shader) : nullptr) {
      base = solid->opaque;
      break;
    }
    --first;
    fingerprint = combine(fingerprint, item.actionFingerprint + (cover.edgeCount > 0 ? item.shape.fingerprint : 0));
    if (hides) break;
    if (fill == nullptr) depth += std::holds_alternative<GroupEnd>(item.action) ? 1 : -1;
    if (fill != nullptr && std::holds_alternative<LayerShader>(fill->shader)) foreseeable = false;
  }
  fingerprint = first == commands.size() ? plainFingerprint(base) : combine(fingerprint, base);
  return {base, commands.subspan(first), foreseeable ? fingerprint : TileRecord::unknown};
}

void drawTilesOver(const Band& band, BandScratch& scratch) {
  const auto [firstInked, endInked] = Binner(band, scratch).binAll();
  const TileWriter writer(band);
  for (int tile = firstInked; tile < endInked; ++tile) {
    if (scratch.commands[tile].empty()) continue;
    writer.read(tile * tileWidth, scratch.sheets[0]);
    paintTile(band, tile * tileWidth, scratch.commands[tile], scratch);
    writer.copy(tile * tileWidth, scratch.sheets[0]);
    scratch.commands[tile].clear();
  }
}

void drawTiles(const Band& band, BandScratch& scratch) {
  if (band.fingerprints == nullptr) return drawTilesOver(band, scratch);
  const auto [firstInked, endInked] = Binner(band, scratch).binAll();
  TileWriter writer(band);
  const auto showPlain = [&](int tile, Pixel color) HWY_ATTR {
    if (band.fingerprints[tile] == plainFingerprint(color)) return;
    band.fingerprints[tile] = plainFingerprint(color);
    writer.fill(tile * tileWidth, color);
  };

  // Most often the buffer shows the background there already, which one pass of vectors confirms.
  const auto showBackground = [&](int first, int end) HWY_ATTR {
    constexpr hn::ScalableTag<std::uint64_t> prints;
    const auto plain = hn::Set(prints, plainFingerprint(band.list.background));
    for (const int step = int(hn::Lanes(prints)); first < end; first += step) {
      if (first + step <= end && hn::AllTrue(prints, hn::LoadU(prints, band.fingerprints + first) == plain)) continue;
      for (int tile = first; tile < std::min(first + step, end); ++tile) showPlain(tile, band.list.background);
    }
  };

  showBackground(0, firstInked);
  for (int tile = firstInked; tile < endInked; ++tile) {
    const auto [base, commands, fingerprint] = viewOf(band.list, scratch.commands[tile]);
    if (commands.empty()) {
      showPlain(tile, base);
    } else if ((fingerprint == TileRecord::unknown || fingerprint != band.fingerprints[tile]) &&
               !band.stop.stop_requested()) {
      writer.expect(tile * tileWidth);
      if (!writer.paintTwoColors(band, tile * tileWidth, base, commands, scratch)) {
        clear(scratch.sheets[0], base);
        paintTile(band, tile * tileWidth, commands, scratch);
        writer.copy(tile * tileWidth, scratch.sheets[0]);
      }
      band.fingerprints[tile] = fingerprint;
    }
    scratch.commands[tile].clear();
  }
  showBackground(std::max(firstInked, endInked), band.tileCount());
  writer.finish();
}

}  // namespace
}  // namespace heartloop::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace heartloop {

HWY_EXPORT(drawTiles);

void drawBand(const Band& band, BandScratch& scratch) {
  HWY_DYNAMIC_DISPATCH(drawTiles)(band, scratch);
  throwIfStopped(band.stop);
}

}  // namespace heartloop
#endif
