#include "text/font.h"

#include FT_OUTLINE_H
#include FT_TRUETYPE_TABLES_H
#include <fmt/core.h>
#include <hb-ft.h>
#include <heartloop/formats/file.h>

#include <cstring>

#include "text/embedded_font.h"

namespace heartloop {
namespace {

/// For shaping and for outlines alike, as text is drawn at any size and angle.
constexpr int loadFlags = FT_LOAD_NO_HINTING;

/// Outlines are loaded this large, so that FreeType's 64ths of a pixel lose nothing.
constexpr int outlinePixels = 2048;

/// Glyphs of coloured layers become pictures of this size.
constexpr int layeredPixels = 256;

/// Whether a TrueType or OpenType file ends before one of its tables does. FreeType would just go without that table.
bool isCutOff(std::string_view bytes, int index) {
  const auto word = [&](std::uint64_t at) {
    std::uint64_t value = 0;
    for (std::uint64_t i = at; i < at + 4; ++i) value = value << 8 | (i < bytes.size() ? std::uint8_t(bytes[i]) : 255);
    return value;
  };
  const bool collection = bytes.starts_with("ttcf");
  if (!collection && !bytes.starts_with("OTTO") && !bytes.starts_with("true") && word(0) != 0x10000) return false;
  const std::uint64_t directory = collection ? word(12 + 4 * (index & 0xffff)) : 0;
  for (std::uint64_t table = 0; table < word(directory + 4) >> 16; ++table) {
    const std::uint64_t record = directory + 12 + 16 * table;
    if (word(record + 8) + word(record + 12) > bytes.size()) return true;
  }
  return false;
}

/// Each contour keeps its first point. FT_Outline_Reverse may put a control point there, which cannot be traced.
void reverse(FT_Outline& outline) {
  int first = 0;
  for (const int last : std::span(outline.contours, outline.n_contours)) {
    std::reverse(outline.points + first + 1, outline.points + last + 1);
    std::reverse(outline.tags + first + 1, outline.tags + last + 1);
    first = last + 1;
  }
}

/// In FreeType's units.
Path pathOf(FT_Outline& outline) {
  // Clockwise like every other shape, so that overlaps never cancel.
  if (FT_Outline_Get_Orientation(&outline) == FT_ORIENTATION_POSTSCRIPT) reverse(outline);
  using Point = const FT_Vector*;
  static constexpr auto at = [](Point point) { return Vec2(point->x, point->y); };
  static constexpr auto pen = [](void* builder) { return static_cast<PathBuilder*>(builder); };
  constexpr FT_Outline_Funcs steps{
      [](Point to, void* builder) { return pen(builder)->close().moveTo(at(to)), 0; },
      [](Point to, void* builder) { return pen(builder)->lineTo(at(to)), 0; },
      [](Point control, Point to, void* builder) { return pen(builder)->quadraticTo(at(control), at(to)), 0; },
      [](Point first, Point second, Point to, void* builder) {
        return pen(builder)->cubicTo(at(first), at(second), at(to)), 0;
      },
      0,
      0};
  PathBuilder builder;
  if (FT_Outline_Decompose(&outline, &steps, &builder) != 0) throw Error("the font has a damaged glyph");
  return builder.close().build();
}

Lettering::Emoji emojiOf(const FT_GlyphSlotRec& slot, float emsPerPixel) {
  const FT_Bitmap& bitmap = slot.bitmap;
  Framebuffer pixels({int(bitmap.width), int(bitmap.rows)});
  for (int y = 0; y < pixels.height(); ++y) {
    std::memcpy(pixels.row(y).data(), bitmap.buffer + y * bitmap.pitch, pixels.row(y).size_bytes());
  }
  const Vec2 size(bitmap.width, bitmap.rows);
  const Vec2 center = Vec2(slot.bitmap_left, slot.bitmap_top) + size * Vec2(0.5, -0.5);
  return {std::make_shared<Picture>(std::move(pixels)),
          Transform::translation(center * emsPerPixel) * Transform::scaling(size * emsPerPixel)};
}

}  // namespace

Font::Font(const FontFile& source, int leastWeight) : name_(source.file) {
  // Into memory, as a mapped file that is saved over would crash the program.
  if (!source.file.empty()) bytes_ = readFile(source.file, Typesetter::maxFontBytes, "the font ");
  const std::string_view bytes = source.file.empty() ? embeddedFont() : bytes_;
  if (isCutOff(bytes, source.index)) throw Error(fmt::format("the font {} is cut off", name_));

  FT_Library library = nullptr;
  if (FT_Init_FreeType(&library) != 0) throw std::bad_alloc();
  library_.reset(library);
  FT_Face face = nullptr;
  const auto* start = reinterpret_cast<const FT_Byte*>(bytes.data());
  if (FT_New_Memory_Face(library, start, FT_Long(bytes.size()), source.index, &face) != 0) {
    throw Error(fmt::format("{} is not a font, or is damaged", name_));
  }
  face_.reset(face);

  const bool sized = FT_HAS_COLOR(face) && FT_HAS_FIXED_SIZES(face)
                         ? FT_Select_Size(face, face->num_fixed_sizes - 1) == 0
                         : FT_IS_SCALABLE(face) &&
                               FT_Set_Pixel_Sizes(face, 0, FT_HAS_COLOR(face) ? layeredPixels : outlinePixels) == 0;
  if (!sized || face->size->metrics.x_ppem == 0) throw Error(fmt::format("the font {} has no outlines", name_));
  shapingTables_.reset(hb_ft_font_create_referenced(face));
  hb_ft_font_set_load_flags(shapingTables_.get(), loadFlags);
  thickened_ = weight() + 300 <= leastWeight;
}

int Font::weight() const {
  const auto* table = static_cast<const TT_OS2*>(FT_Get_Sfnt_Table(face(), FT_SFNT_OS2));
  return table != nullptr ? table->usWeightClass : 400;
}

float Font::capHeight() {
  const unsigned index = FT_Get_Char_Index(face(), 'H');
  return index == 0 || glyph(index).outline.empty() ? 0.72F : glyph(index).outline.bounds().max.y;
}

const Glyph& Font::glyph(unsigned index) {
  const auto known = glyphs_.find(index);
  return known != glyphs_.end() ? known->second : glyphs_.emplace(index, loadGlyph(index)).first->second;
}

Glyph Font::loadGlyph(unsigned index) {
  FT_GlyphSlot slot = face_->glyph;
  if (FT_HAS_COLOR(face_) && FT_Load_Glyph(face(), index, loadFlags | FT_LOAD_COLOR | FT_LOAD_RENDER) == 0 &&
      slot->bitmap.pixel_mode == FT_PIXEL_MODE_BGRA && slot->bitmap.width * slot->bitmap.rows > 0) {
    return {{}, emojiOf(*slot, toEms(64))};
  }
  if (!FT_IS_SCALABLE(face_)) return {};
  if (FT_Load_Glyph(face(), index, loadFlags | FT_LOAD_NO_BITMAP) != 0) {
    throw Error(fmt::format("the font {} is damaged", name_));
  }
  if (thickened_) {
    const FT_Pos added = face_->size->metrics.x_ppem * 64 / 24;
    FT_Outline_Embolden(&slot->outline, added);
    FT_Outline_Translate(&slot->outline, -added / 2, -added / 2);
  }
  return {pathOf(slot->outline).transformed(Transform::scaling(toEms(1))), {}};
}

}  // namespace heartloop
