#include <fmt/core.h>
#include <heartloop/core/error.h>

#include "world/pattern.h"

namespace heartloop::world {

Texture::Texture(Pattern pattern) : patternCount_(1), pattern_(std::make_shared<Pattern>(std::move(pattern))) {
  const Recipe recipe = recipeOf(*pattern_);
  mean_ = recipe.ownColor;
  for (const auto& [texture, share] : recipe.ingredients) {
    mean_ += texture.mean_ * share;
    patternCount_ += texture.patternCount_;
  }
  if (patternCount_ > maxPatterns) throw Error(fmt::format("a texture holds more than {} others", maxPatterns));
}

}  // namespace heartloop::world
