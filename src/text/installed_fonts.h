/// The fonts that are installed on this machine.
#pragma once

#include <fontconfig/fontconfig.h>

#include <map>

#include "text/font.h"

namespace heartloop {

/// Making one starts fontconfig, which takes milliseconds at best. It serves one thread at a time.
class InstalledFonts {
 public:
  InstalledFonts();

  /// By family, such as "DejaVu Serif" or "monospace", or by full name, such as "DejaVu Serif Bold".
  /// Throws an Error that gives the nearest family.
  [[nodiscard]] FontFile named(const std::string& name);

  /// The font that has all of `characters` and is most like a sans-serif of `weight`, in colour or else not.
  [[nodiscard]] std::optional<FontFile> covering(std::u32string_view characters, int weight, bool color);

 private:
  using FontSet = Owned<FcFontSet, FcFontSetDestroy>;

  /// Every font, the best match first.
  [[nodiscard]] FontSet ranked(const std::string& family, int weight) const;

  Owned<FcConfig, FcConfigDestroy> config_;
  std::map<int, FontSet> fallbacksByWeight_;
};

}  // namespace heartloop
