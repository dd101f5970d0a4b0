/// The digital differential analyser: a line as one pixel for each step along its longer axis.
#pragma once

#include <heartloop/core/geometry.h>

#include <cmath>

namespace heartloop {

/// Calls `visit(x, y)` for each pixel of the line inside `clip`, in order. The ends are whole numbers, and both are
/// included. Steps that `clip` rules out along the longer axis cost nothing.
template <class Visit>
void forEachLinePixel(glm::dvec2 from, glm::dvec2 to, Rect clip, Visit visit) {
  const int axis = std::abs(to.x - from.x) >= std::abs(to.y - from.y) ? 0 : 1;
  if (to[axis] < from[axis]) std::swap(from, to);  // The same pixels in either direction.
  const double steps = std::max(to[axis] - from[axis], 1.0);

  const double first = std::max<double>(from[axis], axis == 0 ? clip.left : clip.top);
  const double last = std::min<double>(to[axis], (axis == 0 ? clip.right : clip.bottom) - 1);
  if (!(first <= last)) return;
  for (int place = int(first); place <= int(last); ++place) {
    glm::dvec2 pixel = glm::floor(from + (to - from) * (place - from[axis]) / steps + 0.5);
    pixel[axis] = place;
    if (pixel.x >= clip.left && pixel.x < clip.right && pixel.y >= clip.top && pixel.y < clip.bottom) {
      visit(int(pixel.x), int(pixel.y));
    }
  }
}

}  // namespace heartloop
