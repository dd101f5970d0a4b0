/// The triangles of a plan, projected, clipped and sorted into tiles.
#pragma once

#include <span>
#include <stop_token>

#include "raster/facet.h"
#include "raster/plan.h"

namespace heartloop::world {

class Bins {
 public:
  /// What may show in a tile: first the opaque facets, then the veils, each in the order of the scene.
  struct Contents {
    std::span<const Facet* const> facets;
    int firstVeil;
  };

  /// One thread's share of the facets, and the bins that each goes into.
  struct Batch {
    struct Entry {
      std::uint32_t bin, facet;
    };

    std::vector<Facet> facets;
    std::vector<Entry> entries;
  };

  /// A vertex on the screen.
  struct Projected {
    Spot spot;       ///< Only if it is beyond no wall.
    unsigned walls;  ///< As Clipper::wallsPassed.
  };

  /// Replaces the contents, and reuses their memory.
  void fill(const Stage& stage, const Screen& screen, std::span<const Piece> pieces, const std::stop_token& stop);

  [[nodiscard]] Contents of(int tile) const {
    const std::size_t* start = &starts_[2 * tile];
    return {std::span(sorted_).subspan(start[0], start[2] - start[0]), int(start[1] - start[0])};
  }

 private:
  void sort(int tileCount);

  std::vector<Projected> projected_;
  std::vector<Batch> batches_;
  std::vector<const Facet*> sorted_;
  std::vector<std::size_t> starts_;  ///< In `sorted_`. Each tile has two bins, and the second is for veils.
};

}  // namespace heartloop::world
