#include "text/characters.h"

#include <fmt/core.h>
#include <fontconfig/fontconfig.h>
#include <heartloop/core/error.h>

#include <algorithm>
#include <array>

namespace heartloop {
namespace {

bool isInAny(char32_t character, std::initializer_list<std::pair<char32_t, char32_t>> ranges) {
  return std::ranges::any_of(ranges, [&](auto range) { return character >= range.first && character <= range.second; });
}

}  // namespace

std::vector<std::u32string> decodeLines(std::string_view text) {
  std::vector<std::u32string> lines(1);
  for (std::size_t at = 0; at < text.size();) {
    FcChar32 character = 0;
    const int length = FcUtf8ToUcs4(reinterpret_cast<const FcChar8*>(&text[at]), &character, int(text.size() - at));
    // Fontconfig lets overlong forms and surrogates through.
    if (length <= 0 || !isInAny(character, {{0, 0xd7ff}, {0xe000, 0x10ffff}}) ||
        encodeCharacter(character).size() != std::size_t(length)) {
      throw Error(fmt::format("the text is not valid UTF-8: byte {} is 0x{:02x}", at + 1, std::uint8_t(text[at])));
    }
    at += text.substr(at).starts_with("\r\n") ? 2 : length;
    if (character == '\n' || character == '\r' || isInAny(character, {{0x2028, 0x2029}})) {
      lines.emplace_back();
    } else {
      lines.back() += isInAny(character, {{0, 0x1f}, {0x7f, 0x9f}}) ? U' ' : char32_t(character);
    }
  }
  return lines;
}

std::string encodeCharacter(char32_t character) {
  std::array<FcChar8, FC_UTF8_MAX_LEN> bytes{};
  return {bytes.data(), bytes.data() + FcUcs4ToUtf8(character, bytes.data())};
}

bool isInvisible(char32_t character) {
  return isInAny(
      character,
      {{0x200b, 0x200f}, {0x202a, 0x202e}, {0x2060, 0x206f}, {0xfe00, 0xfe0f}, {0xfeff, 0xfeff}, {0xe0000, 0xe0fff}});
}

bool joinsNeighbours(char32_t character) {
  return isInAny(character, {{0x0600, 0x0a7f}, {0x1800, 0x18af}, {0xfb50, 0xfdff}, {0xfe70, 0xfefc}});
}

}  // namespace heartloop
