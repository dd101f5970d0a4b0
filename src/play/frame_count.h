/// How a loop is cut into frames, for the window and the export alike.
#pragma once

#include <heartloop/draw/animation.h>

#include <cmath>

namespace heartloop {

/// N, where frame i shows the moment i / N.
[[nodiscard]] inline int framesInLoop(Seconds duration, double fps) {
  return std::max(1, int(std::lround(duration.count() * fps)));
}

}  // namespace heartloop
