/// Colours that vary over a surface. Patterns fill the space of the node that names their material.
#pragma once

#include <heartloop/core/framebuffer.h>
#include <heartloop/core/mesh.h>

#include <variant>

namespace heartloop::world {

/// Red, green and blue in linear light.
[[nodiscard]] inline Vec3 linearLight(Color color) { return {toLinear(color.r), toLinear(color.g), toLinear(color.b)}; }

/// The same of a pixel's three low bytes.
[[nodiscard]] Vec3 linearLightOf(Pixel pixel);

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

/// A picture in linear light, with ever smaller copies. It takes time to make, so frames should share one.
class Bitmap {
 public:
  struct Level {
    Size size;
    int start;  ///< Of its rows in `texels`, top first.
  };

  /// A texel holds the square roots of red, green and blue, from the top down, in this many bits each.
  static constexpr int texelBits = 10;

  /// White shows through where `picture` is transparent.
  explicit Bitmap(const Framebuffer& picture);

  /// Each is half the one before, down to a single texel.
  [[nodiscard]] const std::vector<Level>& levels() const { return levels_; }
  [[nodiscard]] const std::vector<std::int32_t>& texels() const { return texels_; }
  [[nodiscard]] Vec3 mean() const;

 private:
  std::vector<Level> levels_;
  std::vector<std::int32_t> texels_;
};

/// `a` where ⌊x/size⌋ + ⌊y/size⌋ + ⌊z/size⌋ is even.
struct Checker {
  Texture a;
  Texture b;
  float size = 1;
};

/// Square tiles of side `size`, in chequered groups of four. Between the groups runs a border `gap` wide.
struct Tiles {
  Texture a;
  Texture b;
  Texture border;
  float size = 1;
  float gap = 0.1F;
};

/// Veins of `b` in `a`, about `size` apart.
struct Marble {
  Texture a;
  Texture b;
  float size = 1;
};

/// Blotches and grain of `a` and `b`, the largest about `size` across. It makes good bumps.
struct Stone {
  Texture a;
  Texture b;
  float size = 1;
};

/// Rings of `b` in `a` about the y axis, about `size` apart.
struct Wood {
  Texture a;
  Texture b;
  float size = 1;
};

/// A picture, wrapped once round a round shape, or laid on each face of a box, each unit square of a plane, or the
/// bounds of an outline. A mesh's own uvs place it.
struct Image {
  std::shared_ptr<const Bitmap> bitmap;
  Vec2 repeat{1, 1};
};

struct Pattern {
  std::variant<Checker, Tiles, Marble, Stone, Wood, Image> kind;
};

}  // namespace heartloop::world
