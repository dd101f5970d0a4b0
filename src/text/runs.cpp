#include "text/runs.h"

#include <fribidi.h>

namespace heartloop {
namespace {

struct TextRun {
  int start;
  int length;
  Font* font;
  hb_script_t script;
  FriBidiLevel level;  ///< Odd levels run from right to left.
};

/// Spaces, digits, punctuation and accents take the script of the letter before them, or else of the first.
std::vector<hb_script_t> scriptsOf(std::span<const std::uint32_t> characters) {
  std::vector<hb_script_t> scripts;
  for (const std::uint32_t character : characters) {
    scripts.push_back(hb_unicode_script(hb_unicode_funcs_get_default(), character));
  }
  const auto isOwn = [](hb_script_t script) { return script != HB_SCRIPT_COMMON && script != HB_SCRIPT_INHERITED; };
  const auto first = std::ranges::find_if(scripts, isOwn);
  hb_script_t current = first != scripts.end() ? *first : HB_SCRIPT_COMMON;
  for (hb_script_t& script : scripts) script = current = isOwn(script) ? script : current;
  return scripts;
}

/// From left to right, by Unicode's bidirectional algorithm.
std::vector<TextRun> runsOf(std::span<const std::uint32_t> characters, std::span<Font* const> fonts) {
  const int count = int(characters.size());
  FriBidiParType direction = FRIBIDI_PAR_ON;  // That of the first letter.
  std::vector<FriBidiLevel> levels(count);
  std::vector<FriBidiStrIndex> shownAt(count);
  if (fribidi_log2vis(characters.data(), count, &direction, nullptr, shownAt.data(), nullptr, levels.data()) == 0) {
    throw std::bad_alloc();
  }

  const std::vector<hb_script_t> scripts = scriptsOf(characters);
  std::vector<TextRun> runs;
  for (int i = 0; i < count; ++i) {
    const bool carriesOn =
        i > 0 && fonts[i] == fonts[i - 1] && scripts[i] == scripts[i - 1] && levels[i] == levels[i - 1];
    if (!carriesOn) runs.push_back({i, 0, fonts[i], scripts[i], levels[i]});
    ++runs.back().length;
  }
  std::ranges::sort(runs, {}, [&](const TextRun& run) { return shownAt[run.start]; });
  return runs;
}

}  // namespace

std::vector<PlacedGlyph> shapeRuns(std::u32string_view line, std::span<Font* const> fonts) {
  const std::vector<std::uint32_t> characters(line.begin(), line.end());
  const Owned<hb_buffer_t, hb_buffer_destroy> owner(hb_buffer_create());
  hb_buffer_t* const buffer = owner.get();
  std::vector<PlacedGlyph> glyphs;
  for (const auto& [start, length, font, script, level] : runsOf(characters, fonts)) {
    // The whole line goes in, because letters join with their neighbours in other runs.
    hb_buffer_clear_contents(buffer);
    hb_buffer_add_utf32(buffer, characters.data(), int(characters.size()), start, length);
    hb_buffer_set_script(buffer, script);
    hb_buffer_set_direction(buffer, level % 2 == 0 ? HB_DIRECTION_LTR : HB_DIRECTION_RTL);
    hb_buffer_set_language(buffer, hb_language_from_string("und", -1));  // The same picture in any locale.
    if (hb_shape_full(font->shapingTables(), buffer, nullptr, 0, nullptr) == 0)
      throw Error("the text could not be shaped");

    const hb_glyph_info_t* const infos = hb_buffer_get_glyph_infos(buffer, nullptr);
    const hb_glyph_position_t* const places = hb_buffer_get_glyph_positions(buffer, nullptr);
    for (unsigned i = 0; i < hb_buffer_get_length(buffer); ++i) {
      const Vec2 offset(font->toEms(places[i].x_offset), font->toEms(places[i].y_offset));
      glyphs.push_back({infos[i].codepoint, infos[i].cluster, offset, font->toEms(places[i].x_advance)});
    }
  }
  return glyphs;
}

}  // namespace heartloop
