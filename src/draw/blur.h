/// The Gaussian blur.
#pragma once

#include <heartloop/core/framebuffer.h>

namespace heartloop {

/// How many deviations a blur spreads by.
inline constexpr float blurReach = 3;

/// The most pixels that a blur may spread by.
inline constexpr int blurMargin = 8;

/// A blur is made in bands this high, whose strips stay in the first-level cache.
inline constexpr int blurRows = 160;

/// All of `sharp` but for blurMargin on each side, blurred by `deviation` pixels. `sharp` must own its memory, as
/// rows are read to the ends of their cache lines.
[[nodiscard]] Framebuffer blurred(const Framebuffer& sharp, float deviation);

}  // namespace heartloop
