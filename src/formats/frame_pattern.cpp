#include <fmt/core.h>
#include <heartloop/formats/frame_pattern.h>

#include <cctype>
#include <charconv>

namespace heartloop {

std::optional<FramePattern> FramePattern::find(const std::filesystem::path& name) {
  constexpr int maxDigits = 19;
  const std::string text = name.filename();
  for (std::size_t at = text.size(); at-- > 0;) {
    if (text[at] != '%') continue;
    unsigned digits = 1;
    const char* letter = std::from_chars(&text[at + 1], text.data() + text.size(), digits).ptr;
    // "my%20dog.png" and "100%done.png" are plain names.
    if (*letter != 'd' || digits > maxDigits || (letter[-1] == '%' && std::isalpha(std::uint8_t(letter[1])) != 0))
      continue;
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
  if (text.size() <= before_.size() + after_.size() || !text.starts_with(before_) || !text.ends_with(after_))
    return std::nullopt;
  int number = -1;
  const char* end = text.data() + text.size() - after_.size();
  if (std::from_chars(&text[before_.size()], end, number).ptr != end || number < 0) return std::nullopt;
  return number;
}

}  // namespace heartloop
