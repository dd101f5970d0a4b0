/// What every pattern can tell about itself. Each one's answer is in its file in textures/.
#pragma once

#include "world/form.h"

namespace heartloop::world {

[[nodiscard]] Form formOf(Pattern& pattern);

/// A texture that a pattern holds, and the share of the pattern that it covers.
struct Ingredient {
  const Texture& texture;
  float share;
};

struct Recipe {
  std::vector<Ingredient> ingredients;
  Vec3 ownColor{0};  ///< What it adds to their mean colour.
};

[[nodiscard]] Recipe recipeOf(const Pattern& pattern);

}  // namespace heartloop::world
