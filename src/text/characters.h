/// The little that laying out text needs to know of Unicode.
#pragma once

#include <string>
#include <vector>

namespace heartloop {

/// Follow a character to ask for its plain form, or for its emoji.
inline constexpr char32_t textSelector = 0xfe0e;
inline constexpr char32_t emojiSelector = 0xfe0f;

/// Splits UTF-8 at LF, CRLF or CR, and turns other control characters into spaces. Throws Error if it is invalid.
[[nodiscard]] std::vector<std::u32string> decodeLines(std::string_view text);

[[nodiscard]] std::string encodeCharacter(char32_t character);

/// Joiners, selectors and marks of direction, which no font needs a glyph for.
[[nodiscard]] bool isInvisible(char32_t character);

/// Whether its script connects its letters, as Arabic and Devanagari do.
[[nodiscard]] bool joinsNeighbours(char32_t character);

}  // namespace heartloop
