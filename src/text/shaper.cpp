#include "text/shaper.h"

#include <fmt/core.h>
#include <raqm.h>

#include "text/characters.h"

namespace heartloop {
namespace {

/// Past this many, a text is plainly in a script that is not installed.
constexpr std::size_t maxMissingReported = 100;

/// The glyphs of `line` from left to right, where each character is set in its entry of `fonts`.
std::vector<raqm_glyph_t> shapeWith(std::u32string_view line, std::span<Font* const> fonts) {
  const Owned<raqm_t, raqm_destroy> layout(raqm_create());
  const std::vector<std::uint32_t> characters(line.begin(), line.end());
  bool shaped = raqm_set_text(layout.get(), characters.data(), characters.size()) &&
                raqm_set_freetype_load_flags(layout.get(), Font::loadFlags) &&
                raqm_set_language(layout.get(), "und", 0, line.size());  // The same picture in any locale.
  for (std::size_t i = 0; i < fonts.size(); ++i) {
    shaped = shaped && raqm_set_freetype_face_range(layout.get(), fonts[i]->face(), i, 1);
  }
  if (!shaped || !raqm_layout(layout.get())) throw Error("the text could not be shaped");
  std::size_t count = 0;
  const raqm_glyph_t* glyphs = raqm_get_glyphs(layout.get(), &count);
  return {glyphs, glyphs + count};
}

/// The characters that shaping keeps together as one letter.
struct Cluster {
  std::size_t start;
  std::u32string_view characters;
  bool missing;  ///< From its font.
};

/// In reading order.
std::vector<Cluster> clustersOf(std::u32string_view line, std::span<const raqm_glyph_t> glyphs) {
  std::map<std::size_t, bool> missingByStart;
  for (const raqm_glyph_t& glyph : glyphs) missingByStart[glyph.cluster] |= glyph.index == 0;
  std::vector<Cluster> clusters;
  for (const auto& [start, missing] : missingByStart) {
    if (!clusters.empty()) clusters.back().characters.remove_suffix(line.size() - start);
    clusters.push_back({start, line.substr(start), missing});
  }
  return clusters;
}

bool hasCharacter(const Font& font, char32_t character) {
  return isInvisible(character) || FT_Get_Char_Index(font.face(), character) != 0;
}

}  // namespace

InstalledFonts& Shaper::installed() { return installed_ ? *installed_ : installed_.emplace(); }

Font& Shaper::open(const FontFile& file, int leastWeight) {
  return fonts_.try_emplace({file, leastWeight}, file, leastWeight).first->second;
}

Font& Shaper::font(const std::string& name) {
  if (const auto known = fontsByName_.find(name); known != fontsByName_.end()) return *known->second;
  FontFile source;
  if (namesFontFile(name)) {
    std::error_code missing;  // One file is loaded once, however it is spelt.
    source.file = std::filesystem::canonical(name, missing);
    if (missing) source.file = name;
  } else if (!name.empty()) {
    source = installed().named(name);
  }
  return *fontsByName_.emplace(name, &open(source, 0)).first->second;
}

Font* Shaper::fallbackFor(std::u32string_view letter, const Font& font, bool missing, Font* previous) {
  const auto asksFor = [&](char32_t selector) { return letter.find(selector) != std::u32string_view::npos; };
  if (!missing && (!asksFor(emojiSelector) || FT_HAS_COLOR(font.face()))) return nullptr;

  std::u32string visible(letter);
  std::erase_if(visible, isInvisible);
  const auto find = [&](std::u32string_view characters, bool color) -> Font* {
    const std::optional<FontFile> file = installed().covering(characters, font.weight(), color);
    return file ? &open(*file, font.weight()) : nullptr;
  };
  // Emoji fonts have digits and a space too, but only as parts of sequences.
  const bool mayBeEmoji = asksFor(emojiSelector) || (letter.front() > 0x2000 && !asksFor(textSelector));
  if (Font* colored = mayBeEmoji ? find(visible, true) : nullptr) return colored;
  if (!missing) return nullptr;

  // Letters join and kern only within one font, so a word stays in the font that it began in.
  if (previous != nullptr && !FT_HAS_COLOR(previous->face()) &&
      std::ranges::all_of(visible, [&](char32_t character) { return hasCharacter(*previous, character); })) {
    return previous;
  }
  if (Font* whole = find(visible, false)) return whole;
  return hasCharacter(font, letter.front()) ? nullptr : find(letter.substr(0, 1), false);
}

void Shaper::warnOfMissing(std::u32string_view letter, const Font& font) {
  for (const char32_t character : letter) {
    if (hasCharacter(font, character) || reported_.size() == maxMissingReported) continue;
    if (reported_.insert(character).second && warn_) {
      warn_(fmt::format("no installed font has '{}' (U+{:04X})", encodeCharacter(character), std::uint32_t(character)));
    }
  }
}

ShapedText::Line Shaper::shapeLine(std::u32string_view line, Font& font, int& letterCount) {
  if (line.empty()) return {};
  if (line.size() > Typesetter::maxLineCharacters) {
    throw Error(fmt::format("a line of text is past its limit of {} characters", Typesetter::maxLineCharacters));
  }

  // Only shaping can tell what a font lacks: it may well build an é out of an e and an accent, or the other way.
  std::vector<Font*> fonts(line.size(), &font);
  std::vector<raqm_glyph_t> glyphs = shapeWith(line, fonts);
  Font* lastFallback = nullptr;
  for (const auto& [start, characters, missing] : clustersOf(line, glyphs)) {
    if (Font* fallback = fallbackFor(characters, font, missing, lastFallback)) {
      std::ranges::fill(std::span(fonts).subspan(start, characters.size()), lastFallback = fallback);
    }
  }
  if (lastFallback != nullptr) glyphs = shapeWith(line, fonts);
  for (const auto& [start, characters, missing] : clustersOf(line, glyphs)) {
    if (missing) warnOfMissing(characters, *fonts[start]);
  }

  ShapedText::Line shaped;
  std::map<std::size_t, ShapedText::Letter> lettersByStart;
  for (const raqm_glyph_t& placed : glyphs) {
    Font& source = *fonts[placed.cluster];
    const auto [entry, isNew] = lettersByStart.try_emplace(placed.cluster);
    ShapedText::Letter& letter = entry->second;
    if (isNew) letter.left = shaped.width;
    const Glyph& glyph = source.glyph(placed.index);
    if (!glyph.outline.empty() || glyph.emoji.picture) {
      const auto move =
          Transform::translation({letter.width + source.toEms(placed.x_offset), source.toEms(placed.y_offset)});
      letter.glyphs.push_back({glyph.outline.transformed(move), {glyph.emoji.picture, move * glyph.emoji.placement}});
      letter.ink.add(move(glyph.emoji.picture ? Box{glyph.emoji.placement.origin, glyph.emoji.placement.origin}
                                              : glyph.outline.bounds()));
    }
    letter.width += source.toEms(placed.x_advance);
    shaped.width += source.toEms(placed.x_advance);
  }
  for (auto& [start, letter] : lettersByStart) {
    if (letter.glyphs.empty()) continue;
    letter.turn = letterCount++;
    letter.joins = joinsNeighbours(line[start]);
    shaped.letters.push_back(std::move(letter));
  }
  std::ranges::stable_sort(shaped.letters, {}, &ShapedText::Letter::left);
  return shaped;
}

ShapedText Shaper::shape(std::string_view text, Font& font) {
  ShapedText shaped;
  shaped.capHeight = font.capHeight();
  for (const std::u32string& line : decodeLines(text))
    shaped.lines.push_back(shapeLine(line, font, shaped.letterCount));
  return shaped;
}

}  // namespace heartloop
