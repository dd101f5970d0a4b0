#include <fmt/core.h>
#include <heartloop/core/error.h>
#include <heartloop/core/geometry.h>
#include <heartloop/core/parse.h>

#include <charconv>

namespace heartloop {
namespace {

template <class Number, class... Base>
bool readWhole(std::string_view text, Number& value, Base... base) {
  if (text.starts_with('+')) text.remove_prefix(1);
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, base...);
  return error == std::errc() && end == text.data() + text.size();
}

}  // namespace

std::string lowerCase(std::string_view text) {
  std::string lowered(text);
  for (char& c : lowered) c = c >= 'A' && c <= 'Z' ? char(c - 'A' + 'a') : c;
  return lowered;
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view space = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(space), text.size()));
  return text.substr(0, text.find_last_not_of(space) + 1);
}

double parseNumber(std::string_view text, double least, double most) {
  double value = 0;
  if (readWhole(trimmed(text), value) && value >= least && value <= most) return value;
  throw Error(fmt::format("'{}' is not a number from {} to {}", text, least, most));
}

std::int64_t parseInteger(std::string_view text, std::int64_t least, std::int64_t most) {
  const std::string digits = lowerCase(trimmed(text));
  std::int64_t value = 0;
  const bool read = digits.starts_with("0x") ? readWhole(digits.substr(2), value, 16) : readWhole(digits, value, 10);
  if (read && value >= least && value <= most) return value;
  throw Error(fmt::format("'{}' is not a whole number from {} to {}", text, least, most));
}

Size parseSize(std::string_view text) {
  const auto readSide = [](std::string_view digits, int& side) {
    return readWhole(trimmed(digits), side, 10) && side >= 1 && side <= Size::maxSide;
  };
  for (const std::string_view times : {"x", "X", "×"}) {
    const std::size_t at = text.find(times);
    Size size;
    if (at != std::string_view::npos && readSide(text.substr(0, at), size.width) &&
        readSide(text.substr(at + times.size()), size.height)) {
      return size;
    }
  }
  throw Error(fmt::format("'{}' is not a size such as 640x480, with each side from 1 to {}", text, Size::maxSide));
}

}  // namespace heartloop
