/// Values as people type them. Each parser throws an Error that says what it would accept.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace heartloop {

/// Lowers the ASCII letters.
[[nodiscard]] std::string lowerCase(std::string_view text);

/// Without white space at either end.
[[nodiscard]] std::string_view trimmed(std::string_view text);

/// A number from `least` to `most`. NaN is in no range.
[[nodiscard]] double parseNumber(std::string_view text, double least, double most);

/// A whole number from `least` to `most`, in decimal, or in hex after 0x.
[[nodiscard]] std::int64_t parseInteger(std::string_view text, std::int64_t least, std::int64_t most);

}  // namespace heartloop
