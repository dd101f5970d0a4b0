/// A band is one row of tiles. It is drawn in two steps: its items are sorted into a list of commands for each tile,
/// and then each tile whose commands have changed is painted, in the first-level cache, and written out once.
#pragma once

#include <heartloop/draw/damage.h>

#include <array>

#include "draw/draw_list.h"

namespace heartloop {

inline constexpr int tileWidth = TileRecord::tile.width;
inline constexpr int tileHeight = TileRecord::tile.height;

/// Keeps a band's memory under a few hundred megabytes. 100,000 shapes that each span a 4K screen would just pass it.
inline constexpr std::size_t maxBandCommands = 24'000'000;

/// The parts of edges that lie in a band, with y counted from its top. They are kept in blocks, field by field, so
/// that a vector holds one field of several edges. An edge is known by the place of its first field.
struct BandEdges {
  enum Field {
    left,
    right,
    yAtLeft,
    slope,
    direction,  ///< 1 for an edge that runs to the right, and −1 to the left.
    crossing,   ///< 1 for an edge that rises through the band's top, −1 for one that falls through it, else 0.
    crossingX,
    rows,  ///< The bits of an integer: the last row whose coverage it changes × 256 + the first.
    fieldCount
  };

  std::vector<float> values;
  int end = 0;
};

/// How a shape meets one tile.
struct Cover {
  int firstEdge = 0;  ///< In the band's tileEdges.
  int edgeCount = 0;  ///< With no edges, the shape covers all of the tile or none.
  int winding = 0;    ///< At the tile's top, from the edges that lie wholly to its left.

  [[nodiscard]] bool whole() const { return edgeCount == 0 && winding != 0; }
  [[nodiscard]] bool none() const { return edgeCount == 0 && winding == 0; }
};

struct Command {
  int item;
  Cover cover;
};

struct alignas(64) Tile {
  Pixel rows[tileHeight][tileWidth];
};

/// One thread's working memory.
struct BandScratch {
  /// Rows of coverage are added this many at a time.
  static constexpr int rowBatch = 6;

  std::vector<float> gathered;  ///< The ends of one shape's edges, on their way into `edges`.
  BandEdges edges;
  std::vector<std::int32_t> tileEdges;  ///< Places in `edges`. Only the first tileEdgeCount are in use.
  int tileEdgeCount = 0;
  std::vector<std::vector<Command>> commands;  ///< For each tile.
  std::vector<int> groupMarks;                 ///< For each tile of each open group, where its commands begin.
  std::vector<Tile> sheets{1};                 ///< The tile, and above it one for each open group.

  /// How coverage changes from each row to the next. All zero between uses.
  alignas(64) float changes[tileHeight + 2 + rowBatch][tileWidth] = {};
};

struct Band {
  const DrawList& list;
  std::span<const int> items;  ///< Those that reach it, in order.
  std::span<const Framebuffer> layers;
  int top;
  Framebuffer& target;
  std::uint64_t* fingerprints;  ///< Of what each of its tiles shows. Null draws on top of the target's pixels.
  const std::stop_token& stop;

  [[nodiscard]] int tileCount() const { return piecesToCover(target.width(), tileWidth); }
};

void drawBand(const Band& band, BandScratch& scratch);

/// The cells of `cellSize` that lie between `low` and `high`, among the first `cellCount`.
struct CellRange {
  int first;
  int end;

  CellRange(float low, float high, int cellSize, int cellCount)
      : first(int(std::clamp(low / float(cellSize), 0.0F, float(cellCount)))),
        end(cellCount - int(std::clamp(float(cellCount) - high / float(cellSize), 0.0F, float(cellCount)))) {}
};

}  // namespace heartloop
