/// Puts shaped text in its place: as a block, or along a curve.
#pragma once

#include "text/shaper.h"

namespace heartloop {

[[nodiscard]] Lettering arrange(const ShapedText& text, const TextStyle& style);

}  // namespace heartloop
