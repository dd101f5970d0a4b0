/// One typeface, and its glyphs as paths and pictures.
#pragma once

#include <ft2build.h>
#include FT_FREETYPE_H
#include <hb.h>
#include <heartloop/text/text.h>

#include <filesystem>
#include <unordered_map>

#include "core/owned.h"

namespace heartloop {

/// In ems, with the pen at the origin. It has an outline, a colour picture or neither.
struct Glyph {
  Path outline;
  Lettering::Emoji emoji;
};

/// A typeface's place on disk. No file stands for the embedded font.
struct FontFile {
  std::string file;
  int index = 0;  ///< Within a collection, and of a variable font's named style.

  auto operator<=>(const FontFile&) const = default;  // NOLINT(modernize-use-nullptr): a false alarm.
};

/// Serves one thread at a time.
class Font {
 public:
  /// Thickened if it is much lighter than `leastWeight`. Throws an Error that names the file.
  explicit Font(const FontFile& source, int leastWeight = 0);

  [[nodiscard]] FT_Face face() const { return face_.get(); }
  [[nodiscard]] hb_font_t* shapingTables() const { return shapingTables_.get(); }

  /// From FreeType's units.
  [[nodiscard]] float toEms(long units) const { return float(units) / (64 * float(face_->size->metrics.x_ppem)); }

  /// As in CSS, where 400 is regular.
  [[nodiscard]] int weight() const;

  /// Of a capital letter, in ems.
  [[nodiscard]] float capHeight();

  [[nodiscard]] const Glyph& glyph(unsigned index);

 private:
  Glyph loadGlyph(unsigned index);

  std::string name_;
  std::string bytes_;
  Owned<FT_LibraryRec_, FT_Done_FreeType> library_;
  Owned<FT_FaceRec, FT_Done_Face> face_;
  Owned<hb_font_t, hb_font_destroy> shapingTables_;
  bool thickened_ = false;
  std::unordered_map<unsigned, Glyph> glyphs_;
};

}  // namespace heartloop
