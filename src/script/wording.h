/// Pieces of error messages.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace heartloop {

/// In quotes, and cut short if it is long.
[[nodiscard]] std::string inQuotes(std::string_view text);

/// "a, b and c", with `conjunction` before the last.
[[nodiscard]] std::string listed(std::span<const std::string_view> names, std::string_view conjunction);

/// "; did you mean 'size'?", with the nearest of `names`. It is empty if none is near, as a wild guess would mislead.
[[nodiscard]] std::string didYouMean(std::string_view typed, std::span<const std::string_view> names);

}  // namespace heartloop
