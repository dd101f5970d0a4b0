/// Finds what a frame has to redraw, and how carefully.
#pragma once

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

/// Colours that the palette should serve, each with its Treatment in place of an alpha.
using Demands = std::vector<std::uint32_t>;

/// What some rows need.
struct Survey {
  Rect wrong;      ///< Around the pixels that are too far from the scene to stay as they are.
  Rect vanishing;  ///< Around the pixels that the next frame has transparent.
  std::int64_t changed = 0;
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
