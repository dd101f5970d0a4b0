/// Drawing straight onto a framebuffer. Pixels count from the top left, and whatever falls outside is clipped.
#pragma once

#include <heartloop/core/framebuffer.h>

namespace heartloop {

/// Lays `color` over one pixel.
void drawPixel(Framebuffer& frame, int x, int y, Color color);

/// A DDA line: one pixel for each step along its longer axis, both ends included.
void drawLine(Framebuffer& frame, int x0, int y0, int x1, int y1, Color color);

/// The outline of the heart curve, as a ring of pixels with no gap. `scale` is its half-width along x, and the same
/// factor along y.
void drawHeart(Framebuffer& frame, Vec2 center, Vec2 scale, Color color);

/// The same heart, filled and anti-aliased.
void fillHeart(Framebuffer& frame, Vec2 center, Vec2 scale, Color color);

}  // namespace heartloop
