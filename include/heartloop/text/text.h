/// Text in any script, laid out in a block or along a curve.
#pragma once

#include <heartloop/core/error.h>
#include <heartloop/draw/canvas.h>

#include <string>

namespace heartloop {

enum class Align { left, center, right };

struct TextStyle {
  float size = 0.2F;               ///< The em. Text that is too long for its curve shrinks to fit.
  std::string font = {};           ///< A file or an installed family. Empty is the typesetter's default.
  std::optional<Path> along = {};  ///< The last line's baseline. Without one, the block is centred on the origin.
  Align align = Align::center;     ///< Within the block, or on the curve. A closed curve aligns text to its start.
  float reveal = 1;                ///< The share of the letters that show, in their final places.
};

/// Text that is ready to draw.
struct Lettering {
  /// A colour glyph, placed as Canvas::picture places it.
  struct Emoji {
    std::shared_ptr<const Picture> picture;
    Transform placement;
  };

  std::vector<Path> glyphs;
  std::vector<Emoji> emoji;
  bool joined = false;  ///< Whether letters run into each other, as in Arabic.

  /// Of the glyphs and the emoji.
  [[nodiscard]] Box bounds() const;

  /// All the glyphs as one shape.
  [[nodiscard]] Path outline() const;

  /// Fills the glyphs and draws the emoji.
  void draw(Canvas& canvas, const Paint& paint, const Transform& transform = {}) const;
};

/// Whether a font's name is that of a file, by its folder or its extension, and not that of an installed family.
[[nodiscard]] bool namesFontFile(std::string_view name);

/// Loads fonts and remembers shaped text. Several threads may share one.
class Typesetter {
 public:
  static constexpr std::size_t maxTextBytes = 50'000;
  static constexpr std::size_t maxLineCharacters = 5'000;
  static constexpr std::size_t maxFontBytes = 500'000'000;

  /// An empty `defaultFont` is the embedded one. `warn` hears, once each, of characters that no font has.
  /// Throws Error if the font cannot be found or read.
  explicit Typesetter(std::string defaultFont = {}, Notify warn = {});
  ~Typesetter();

  /// Throws Error for invalid UTF-8, or for a font that cannot be found or read.
  [[nodiscard]] Lettering layOut(std::string_view text, const TextStyle& style) const;

 private:
  struct Caches;
  std::unique_ptr<Caches> caches_;
};

}  // namespace heartloop
