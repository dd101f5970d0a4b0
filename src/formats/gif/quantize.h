/// Fits a palette to a frame: it splits the colours into clusters for as long as one more is worth its bytes, and
/// then settles them with k-means.
#pragma once

#include "formats/gif/palette.h"
#include "formats/gif/samples.h"

namespace heartloop::gif {

struct PaletteRules {
  int maxColors = Palette::maxColors;
  double colorCost = 0;  ///< The squared error that a further colour has to remove, to pay for its place in the table.
  double pixelCost = 0;  ///< The same for each pixel that it divides, since those then compress less well.
  int refinements = 1;   ///< The most rounds of k-means.
};

struct Quantized {
  Palette palette;
  bool shortOfColors = false;  ///< More were badly wanted.
};

/// It starts with the colours of `fixed`, as they are.
[[nodiscard]] Quantized quantize(std::vector<Sample> samples, const std::vector<Pixel>& fixed,
                                 const PaletteRules& rules);

}  // namespace heartloop::gif
