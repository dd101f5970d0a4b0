/// Cuts a line into runs, each of one font, one script and one direction, and shapes them.
///
/// raqm does this job too, but it prepares each font afresh for every run, which is most of its time.
#pragma once

#include "text/font.h"

namespace heartloop {

/// Lengths are in ems.
struct PlacedGlyph {
  unsigned index;       ///< In its font, where 0 stands for a missing character.
  std::size_t cluster;  ///< The place in the line of the first character that it shows.
  Vec2 offset;
  float advance;
};

/// The glyphs of `line` from left to right, where each character is set in its entry of `fonts`.
[[nodiscard]] std::vector<PlacedGlyph> shapeRuns(std::u32string_view line, std::span<Font* const> fonts);

}  // namespace heartloop
