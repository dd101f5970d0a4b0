/// Colours that vary over a surface. Patterns fill the space of the node that names their material.
#pragma once

#include <heartloop/world/bitmap.h>

#include <optional>
#include <variant>

namespace heartloop::world {

struct Pattern;

/// A plain colour or a pattern. It never changes, and copies are cheap.
class Texture {
 public:
  /// Patterns may hold patterns, up to this many in all.
  static constexpr int maxPatterns = 256;

  /// White.
  Texture() = default;

  /// Its alpha is not used.
  Texture(Color color) : mean_(linearLight(color)) {}

  /// As in `Texture({Checker{colors::white, colors::black}})`. Throws Error past maxPatterns.
  explicit Texture(Pattern pattern);

  /// The colour from afar, in linear light.
  [[nodiscard]] const Vec3& mean() const { return mean_; }

  /// Null for a plain colour.
  [[nodiscard]] const Pattern* pattern() const { return pattern_.get(); }

 private:
  Vec3 mean_{1};
  int patternCount_ = 0;
  std::shared_ptr<const Pattern> pattern_;
};

/// `a` where ⌊x/size⌋ + ⌊y/size⌋ + ⌊z/size⌋ is even.
struct Checker {
  Texture a = colors::white;
  Texture b = colors::black;
  float size = 1;
};

/// Layers `size` thick: `a` where ⌊d/size⌋ is even, with d the distance from the origin in the direction `across`.
struct Stripes {
  Texture a = colors::white;
  Texture b = colors::black;
  float size = 1;
  Vec3 across{1, 0, 0};
};

/// Square tiles of side `size`, in chequered groups of four. Between the groups runs a border `gap` wide.
struct Tiles {
  Texture a = colors::red;
  Texture b = colors::black;
  Texture border = colors::white;
  float size = 1;
  std::optional<float> gap = {};  ///< By default, a tenth of `size`.
};

/// Veins of `b` in `a`, about `size` apart.
struct Marble {
  Texture a = colors::white;
  Texture b = colors::black;
  float size = 1;
};

/// Blotches and grain of `a` and `b`, the largest about `size` across. It makes good bumps.
struct Stone {
  Texture a = colors::white;
  Texture b = colors::black;
  float size = 1;
};

/// Rings of `b` in `a` about the y axis, about `size` apart.
struct Wood {
  Texture a = colors::white;
  Texture b = colors::black;
  float size = 1;
};

/// A picture, wrapped once round a round shape, or laid on each face of a box, each unit square of a plane, or the
/// bounds of an outline. A mesh's own uvs place it.
struct Image {
  std::shared_ptr<const Bitmap> bitmap;
  Vec2 repeat{1, 1};
};

/// This list brings each of them to both renderers and to Lua.
struct Pattern {
  std::variant<Checker, Stripes, Tiles, Marble, Stone, Wood, Image> kind;
};

}  // namespace heartloop::world
