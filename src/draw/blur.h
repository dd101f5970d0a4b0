/// The Gaussian blur.
#pragma once

#include <heartloop/core/framebuffer.h>

namespace heartloop {

/// How many deviations a blur spreads by.
inline constexpr float blurReach = 3;

/// Outside the picture counts as transparent. The time grows with `deviation`, which is in pixels.
void blur(Framebuffer& pixels, float deviation);

}  // namespace heartloop
