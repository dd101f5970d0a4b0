#include <fmt/core.h>
#include <heartloop/formats/frame_pattern.h>

#include <charconv>

namespace heartloop {

std::optional<FramePattern> FramePattern::find(const std::filesystem::path& name) {
  constexpr int maxDigits = 19;  // So that "my%20dog.png", as a browser saves it, is a plain name.
  const std::string text = name.filename();
  for (std::size_t at = text.size(); at-- > 0;) {
    if (text[at] != '%') continue;
    unsigned digits = 1;
    const char* letter = std::from_chars(&text[at + 1], text.data() + text.size(), digits).ptr;
    if (*letter != 'd' || digits > maxDigits) continue;
    FramePattern pattern;
    pattern.folder_ = name.parent_path();
    pattern.before_ = text.substr(0, at);
    pattern.after_ = text.substr(letter + 1 - text.data());
    pattern.digits_ = int(digits);
    return pattern;
  }
  return std::nullopt;
}

std::filesystem::path FramePattern::file(int number) const {
  return folder_ / fmt::format("{}{:0{}}{}", before_, number, digits_, after_);
}

std::optional<int> FramePattern::numberOf(const std::filesystem::path& file) const {
  const std::string text = file.filename();
  if (!text.starts_with(before_)) return std::nullopt;
  int number = -1;
  std::from_chars(&text[before_.size()], text.data() + text.size(), number);
  if (number < 0 || this->file(number).filename() != text) return std::nullopt;
  return number;
}

}  // namespace heartloop
