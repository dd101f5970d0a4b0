/// Turns characters into glyphs: their choice, order, kerning and joining, and the font that each comes from.
#pragma once

#include <set>

#include "text/installed_fonts.h"

namespace heartloop {

/// Lengths are in ems.
struct ShapedText {
  /// What a reader sees as one letter, accents and all.
  struct Letter {
    std::vector<Glyph> glyphs;  ///< Placed from the letter's left end on the baseline.
    float left = 0;
    float width = 0;
    Box ink;       ///< Kerning changes the width, but not this.
    int turn = 0;  ///< Its place in reading order, among all the lines.
    bool joins = false;
  };

  /// Without its spaces, from left to right.
  struct Line {
    std::vector<Letter> letters;
    float width = 0;
  };

  std::vector<Line> lines;
  int letterCount = 0;
  float capHeight = 0;
};

/// Serves one thread at a time.
class Shaper {
 public:
  explicit Shaper(Notify warn) : warn_(std::move(warn)) {}

  /// From a file, from an installed family, or the embedded one for no name.
  Font& font(const std::string& name);

  [[nodiscard]] ShapedText shape(std::string_view text, Font& font);

 private:
  InstalledFonts& installed();
  Font& open(const FontFile& file, int leastWeight);
  Font* fallbackFor(std::u32string_view letter, const Font& font, bool missing, Font* previous);
  ShapedText::Line shapeLine(std::u32string_view line, Font& font, int& letterCount);
  void warnOfMissing(std::u32string_view letter, const Font& font);

  Notify warn_;
  std::optional<InstalledFonts> installed_;
  std::map<std::pair<FontFile, int>, Font> fonts_;
  std::map<std::string, Font*> fontsByName_;
  std::set<char32_t> reported_;
};

}  // namespace heartloop
