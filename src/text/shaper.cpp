#include "text/shaper.h"

#include <fmt/core.h>

#include "text/characters.h"
#include "text/runs.h"

namespace heartloop {
namespace {

/// Past this many, a text is plainly in a script that is not installed.
constexpr std::size_t maxMissingReported = 100;

/// The characters that shaping keeps together as one letter.
struct Cluster {
  std::size_t start;
  std::u32string_view characters;
  bool missing;  ///< From its font.
};

/// In reading order.
std::vector<Cluster> clustersOf(std::u32string_view line, std::span<const PlacedGlyph> glyphs) {
  std::map<std::size_t, bool> missingByStart;
  for (const PlacedGlyph& glyph : glyphs) missingByStart[glyph.cluster] |= glyph.index == 0;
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
  std::vector<PlacedGlyph> glyphs = shapeRuns(line, fonts);
  Font* lastFallback = nullptr;
  for (const auto& [start, characters, missing] : clustersOf(line, glyphs)) {
    if (Font* fallback = fallbackFor(characters, font, missing, lastFallback)) {
      std::ranges::fill(std::span(fonts).subspan(start, characters.size()), lastFallback = fallback);
    }
  }
  if (lastFallback != nullptr) glyphs = shapeRuns(line, fonts);
  for (const auto& [start, characters, missing] : clustersOf(line, glyphs)) {
    if (missing) warnOfMissing(characters, *fonts[start]);
  }

  ShapedText::Line shaped;
  std::map<std::size_t, ShapedText::Letter> lettersByStart;
  for (const PlacedGlyph& placed : glyphs) {
    const auto [entry, isNew] = lettersByStart.try_emplace(placed.cluster);
    ShapedText::Letter& letter = entry->second;
    if (isNew) letter.left = shaped.width;
    const Glyph& glyph = fonts[placed.cluster]->glyph(placed.index);
    if (!glyph.outline.empty() || glyph.emoji.picture) {
      const auto move = Transform::translation(Vec2(letter.width, 0) + placed.offset);
      letter.glyphs.push_back({glyph.outline.transformed(move), {glyph.emoji.picture, move * glyph.emoji.placement}});
      letter.ink.add(move(glyph.emoji.picture ? Box{glyph.emoji.placement.origin, glyph.emoji.placement.origin}
                                              : glyph.outline.bounds()));
    }
    letter.width += placed.advance;
    shaped.width += placed.advance;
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
