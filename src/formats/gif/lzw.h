/// LZW that chooses each pixel's colour as it goes: where a nearly right colour lets the current string grow, it takes
/// that one, since a longer string means fewer codes.
#pragma once

#include "formats/gif/bits.h"
#include "formats/gif/palette.h"
#include "formats/gif/survey.h"

namespace heartloop::gif {

struct CodingRules {
  int tolerance = 0;  ///< The extra squared error, in sixteenths, that is worth growing a string by one pixel.
  bool dither = true;
  Pixel filler = 0;  ///< A colour that much of the frame is painted with, such as a plain background, or 0.
};

/// The codes that draw `band`, which it also draws on `moment.shown`. Each band has its own dictionary, so the bands of
/// a frame can be coded at once and then joined.
[[nodiscard]] Bits codeBand(const Moment& moment, const Palette& palette, CodingRules rules, Rect band, Rect frame);

}  // namespace heartloop::gif
