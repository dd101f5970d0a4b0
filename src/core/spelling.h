/// Telling a slip of the keys from another word.
#pragma once

#include <string_view>

namespace heartloop {

/// Whether `typed` could be a misspelt, shortened or lengthened `name`.
[[nodiscard]] bool resembles(std::string_view typed, std::string_view name);

}  // namespace heartloop
