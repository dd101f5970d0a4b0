#include <fmt/core.h>
#include <heartloop/core/parse.h>
#include <heartloop/text/text.h>

#include "core/cache.h"
#include "text/layout.h"

namespace heartloop {
namespace {

/// Shaped text is remembered up to about this many letters.
constexpr std::size_t lettersRemembered = 100'000;

}  // namespace

Box Lettering::bounds() const {
  Box all;
  for (const Path& glyph : glyphs) all.add(glyph.bounds());
  for (const Emoji& one : emoji) all.add(one.placement(Box{Vec2(-0.5), Vec2(0.5)}));
  return all;
}

Path Lettering::outline() const {
  PathBuilder all;
  for (const Path& glyph : glyphs) all.add(glyph);
  return all.build();
}

void Lettering::draw(Canvas& canvas, const Paint& paint, const Transform& transform) const {
  // Glyph by glyph is quicker, but would show where they meet or overlap.
  const Color* color = std::get_if<Color>(&paint);
  if (color != nullptr && color->a == 1 && !joined) {
    for (const Path& glyph : glyphs) canvas.fill(glyph, paint, transform);
  } else if (color == nullptr || color->a > 0) {
    canvas.fill(outline(), paint, transform);
  }
  for (const Emoji& one : emoji) canvas.picture(one.picture, transform * one.placement);
}

bool namesFontFile(std::string_view name) {
  const std::string extension = lowerCase(std::filesystem::path(name).extension().native());
  for (const std::string_view known : {".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2", ".pfb"}) {
    if (extension == known) return true;
  }
  return name.find('/') != std::string_view::npos;
}

struct Typesetter::Caches {
  std::string defaultFont;
  Shaper shaper;
  std::mutex shaping = {};
  Cache<std::pair<std::string, std::string>, ShapedText> shaped{lettersRemembered};  ///< By font and text.
};

Typesetter::Typesetter(std::string defaultFont, Notify warn)
    : caches_(new Caches{std::move(defaultFont), Shaper(std::move(warn))}) {
  if (!caches_->defaultFont.empty()) caches_->shaper.font(caches_->defaultFont);
}

Typesetter::~Typesetter() = default;

Lettering Typesetter::layOut(std::string_view text, const TextStyle& style) const {
  if (text.size() > maxTextBytes) throw Error(fmt::format("the text is past its limit of {} bytes", maxTextBytes));
  const std::string& font = style.font.empty() ? caches_->defaultFont : style.font;
  const auto shape = [&] {
    const std::scoped_lock lock(caches_->shaping);
    return std::make_shared<const ShapedText>(caches_->shaper.shape(text, caches_->shaper.font(font)));
  };
  const auto weigh = [&](const auto& /*shaped*/) { return text.size() + 4; };
  return arrange(*caches_->shaped.get({font, std::string(text)}, shape, weigh), style);
}

}  // namespace heartloop
