/// Boils a frame's pixels down to the few thousand colours that its palette is fitted to.
#pragma once

#include <span>

#include "formats/gif/survey.h"

namespace heartloop::gif {

/// One colour, standing for many pixels.
struct Sample {
  Pixel color = 0;
  float pixels = 0;
  float weight = 0;     ///< The pixels, each counted by how much a new colour matters to it. A whole number.
  float keptError = 0;  ///< The mean squared error that they have if they are left as they are.
};

/// From the pixels that need a new colour. Edges get their share of the `budget`, and insides, which vary less, only a
/// part of theirs. A colour unlike any other is never passed over.
[[nodiscard]] std::vector<Sample> sampleDemands(std::span<const Survey> surveys, std::size_t budget);

/// The commonest colour, if it makes up a good part of them all, or else 0.
[[nodiscard]] Pixel fillerOf(std::span<const Sample> samples);

/// The colours of the wiped pixels: if there are more than `most`, those of the last frame and then the commonest.
[[nodiscard]] std::vector<Pixel> wipedColors(std::span<const Survey> surveys, std::vector<Pixel> last, int most);

}  // namespace heartloop::gif
