/// For Gouraud shading: room for the light at each vertex.
#pragma once

#include <span>

#include "raster/facet.h"
#include "raster/plan.h"
#include "raster/shares.h"

namespace heartloop::world {

/// Shadows fall between vertices, so each lamp that may cast one keeps its light apart, as a matte and a gloss term.
struct VertexLight {
  /// Past this many terms in a frame, triangles are so small that further pieces are shaded at each sample instead.
  static constexpr std::size_t maxTerms = 16'000'000;

  /// One piece's terms: a table of each for its outside, and then for its inside if that may be seen.
  struct Tables {
    Vec3* terms = nullptr;
    int count = 0;  ///< Of tables for one side.
    std::size_t length = 0;
    bool finished = false;  ///< Nothing varies between vertices, and the only term is the colour to show.
    bool byCorner = false;  ///< Triangles differ at the vertices that they share, so each has three entries.

    [[nodiscard]] Mesh::Triangle entriesOf(const Facet& facet) const {
      const auto first = std::uint32_t(3 * facet.triangle);
      return byCorner ? Mesh::Triangle{first, first + 1, first + 2} : facet.vertices;
    }
    [[nodiscard]] Vec3* table(bool inside, int term) const { return terms + (int(inside) * count + term) * length; }
  };

  /// Replaces the tables, and reuses their memory.
  void layOut(const Stage& stage, std::span<Piece> pieces);

  /// How many lamps share a matte and a gloss term, and how many such pairs there are.
  int lampsInPair = 0;
  int pairCount = 0;

  std::vector<Tables> tables;  ///< For each piece.
  Shares entries;              ///< A list for each piece.
  std::vector<Vec3> memory;
};

}  // namespace heartloop::world
