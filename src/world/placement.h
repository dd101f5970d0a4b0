/// What a node's place in the world means for its shape and its material.
#pragma once

#include "world/stage.h"

namespace heartloop::world {

/// A few times the rounding error of a float, as a share of its size.
inline constexpr float roundingShare = 1e-6F;

/// From the space of `shape`, where it has `bounds`, to the world's. A flat shape that is squashed flat loses nothing,
/// and still gets a map that has an inverse.
[[nodiscard]] Affine placeOf(const Shape& shape, const Bounds& bounds, const Affine& ofNode);

[[nodiscard]] Coat coatIn(Affine toWorld, const Material& material);

[[nodiscard]] Shortcut shortcutTo(const Shape& shape, const Affine& toWorld, const Affine& toLocal);

}  // namespace heartloop::world
