/// Glows and blurs. They are drawn small and stretched back, so that a wide one costs no more than a narrow one.
#pragma once

#include <optional>

#include "draw/draw_list.h"

namespace heartloop {

/// The items of `list` from `first` on, blurred by a Gaussian of `deviation` pixels, and placed in pixels.
/// Only the part within `wanted` is made, and nothing where none of it would show.
[[nodiscard]] std::optional<PicturePaint> blurredCopy(const DrawList& list, std::size_t first, float deviation,
                                                      Box wanted, const std::stop_token& stop);

}  // namespace heartloop
