/// Finds what a frame has to redraw, and how carefully.
#pragma once

#include <bit>

#include "formats/gif/plane.h"

namespace heartloop::gif {

/// A frame of the scene, and what the viewer shows before it is drawn.
struct Moment {
  const Plane<Pixel>& current;
  Plane<Pixel>& shown;  ///< A wiped pixel loses its alpha but keeps its colour.
  Plane<Treatment>& treatments;
};

struct Neighbours {
  const Plane<Pixel>& previous;
  const Plane<Pixel>& next;
};

/// A colour that the palette should serve. In place of an alpha it has its strictness, and above that a rough logarithm
/// of the squared error that would stay if the pixel were left as it is.
struct Demand {
  static constexpr int strictnessShift = 24;
  static constexpr int keptErrorShift = 27;

  /// The top bits of a float are a logarithm, in steps of half a doubling.
  static constexpr int floatShift = 22;
  static constexpr int floatOne = 0x3f800000 >> floatShift;
  static constexpr int mostSteps = 31;

  [[nodiscard]] Pixel color() const { return bits | opaque; }
  [[nodiscard]] int strictness() const { return int(bits >> strictnessShift & 7); }
  [[nodiscard]] float keptError() const {
    return std::bit_cast<float>((floatOne + (bits >> keptErrorShift)) << floatShift);
  }

  std::uint32_t bits;
};

using Demands = std::vector<Demand>;

/// What some rows need.
struct Survey {
  Rect wrong;             ///< Around the pixels that are too far from the scene to stay as they are.
  Rect vanishing;         ///< Around the pixels that the next frame has transparent.
  std::int64_t work = 0;  ///< The pixels to code, with those of a flat area counted for less.
  Demands insides;
  Demands edges;  ///< Few, but they hold most of the rare colours.
  Demands wiped;
};

struct SurveyRules {
  int negligible = 0;         ///< A squared error, times its weight, that does not call for redrawing.
  int lastingStrictness = 0;  ///< For a pixel that is about to stand still, so that its error will stay in view.
};

/// Sets the treatments of the rows from `top` up to `bottom`. `survey` is overwritten, and its memory reused.
void surveyRows(const Moment& moment, Neighbours neighbours, SurveyRules rules, int top, int bottom, Survey& survey);

}  // namespace heartloop::gif
