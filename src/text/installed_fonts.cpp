#include "text/installed_fonts.h"

#include <fmt/core.h>
#include <heartloop/core/parse.h>

namespace heartloop {
namespace {

std::span<FcPattern*> fontsOf(const FcFontSet* set) {
  return set != nullptr ? std::span(set->fonts, set->nfont) : std::span<FcPattern*>();
}

std::vector<std::string_view> stringsOf(const FcPattern* font, const char* property) {
  std::vector<std::string_view> strings;
  for (FcChar8* value = nullptr; FcPatternGetString(font, property, int(strings.size()), &value) == FcResultMatch;) {
    strings.emplace_back(reinterpret_cast<const char*>(value));
  }
  return strings;
}

bool isSet(const FcPattern* font, const char* property) {
  FcBool value = FcFalse;
  FcPatternGetBool(font, property, 0, &value);
  return value == FcTrue;
}

/// A variable font is listed once for each named style, and once more as a whole, which has no one weight.
bool isUsable(const FcPattern* font) {
  return (isSet(font, FC_OUTLINE) || isSet(font, FC_COLOR)) && !isSet(font, FC_VARIABLE);
}

FontFile fileOf(const FcPattern* font) {
  FontFile found{std::string(stringsOf(font, FC_FILE).at(0))};
  FcPatternGetInteger(font, FC_INDEX, 0, &found.index);
  return found;
}

/// Without letter case, spaces or hyphens.
std::string plainName(std::string_view name) {
  std::string plain = lowerCase(name);
  std::erase_if(plain, [](char c) { return c == ' ' || c == '-'; });
  return plain;
}

}  // namespace

InstalledFonts::InstalledFonts() : config_(FcInitLoadConfigAndFonts()) {}

InstalledFonts::FontSet InstalledFonts::ranked(const std::string& family, int weight) const {
  const Owned<FcPattern, FcPatternDestroy> wish(FcPatternCreate());
  FcPatternAddString(wish.get(), FC_FAMILY, reinterpret_cast<const FcChar8*>(family.c_str()));
  FcPatternAddInteger(wish.get(), FC_WEIGHT, FcWeightFromOpenType(weight));
  FcPatternAddString(wish.get(), FC_LANG, reinterpret_cast<const FcChar8*>("en"));  // The same picture in any locale.
  FcConfigSubstitute(config_.get(), wish.get(), FcMatchPattern);
  FcDefaultSubstitute(wish.get());
  FcResult result{};
  return FontSet(FcFontSort(config_.get(), wish.get(), FcFalse, nullptr, &result));
}

FontFile InstalledFonts::named(const std::string& name) {
  const std::string wanted = plainName(name);
  const bool generic = wanted == "serif" || wanted == "sans" || wanted == "sansserif" || wanted == "monospace";
  const auto isWanted = [&](std::string_view other) { return plainName(other) == wanted; };
  // Fontconfig ranks some font first for any name at all, so the name has to be checked.
  const FontSet fonts = ranked(name, 400);
  std::vector<std::string_view> families;
  for (const char* property : {FC_FAMILY, FC_FULLNAME, FC_POSTSCRIPT_NAME}) {
    for (const FcPattern* font : fontsOf(fonts.get())) {
      if (!isUsable(font)) continue;
      const std::vector<std::string_view> names = stringsOf(font, property);
      if (generic || std::ranges::any_of(names, isWanted)) return fileOf(font);
      families.insert(families.end(), names.begin(), names.end());
    }
  }
  // The styles of a variable font may have no full names of their own.
  for (const FcPattern* font : fontsOf(fonts.get())) {
    for (const std::string_view family : stringsOf(font, FC_FAMILY)) {
      const auto completes = [&](std::string_view style) { return isWanted(std::string(family).append(style)); };
      if (isUsable(font) && std::ranges::any_of(stringsOf(font, FC_STYLE), completes)) return fileOf(font);
    }
  }
  throw Error(fmt::format("no font called '{:.100}' is installed{}", name,
                          families.empty() ? "" : fmt::format("; did you mean '{}'?", nearestName(name, families))));
}

std::optional<FontFile> InstalledFonts::covering(std::u32string_view characters, int weight, bool color) {
  FontSet& fonts = fallbacksByWeight_[weight];
  if (!fonts) fonts = ranked("sans-serif", weight);
  for (const FcPattern* font : fontsOf(fonts.get())) {
    FcCharSet* set = nullptr;
    if (FcPatternGetCharSet(font, FC_CHARSET, 0, &set) == FcResultMatch &&
        std::ranges::all_of(characters, [&](char32_t c) { return FcCharSetHasChar(set, c) == FcTrue; }) &&
        isSet(font, FC_COLOR) == color && isUsable(font)) {
      return fileOf(font);
    }
  }
  return std::nullopt;
}

}  // namespace heartloop
