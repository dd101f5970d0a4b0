/// Error diffusion that only runs downwards. A whole row's colours are then known before any of it is coded, and the
/// patterns that it makes repeat along the row, where LZW can use them.
#pragma once

#include <array>

#include "formats/gif/survey.h"

namespace heartloop::gif {

/// Only changed pixels give or take any error, so still ones never shimmer.
struct Dither {
  static constexpr int one = 16;  ///< Errors are counted in sixteenths of a level.

  Dither(int width, bool on) : on(on), wanted({width, 1}), aims({width, 3}), errors({width, 3}) {}

  bool on;
  Plane<Pixel> wanted;         ///< The colours for the row at hand.
  Plane<std::int32_t> aims;    ///< The same before rounding, with a row each for blue, green and red.
  Plane<std::int32_t> errors;  ///< What the row above fell short by.
};

/// Fills in `dither.wanted` for row `y` of `area`, after the rows above it have been drawn on `moment.shown`.
void aimRow(const Moment& moment, Rect area, int y, Dither& dither);

}  // namespace heartloop::gif
