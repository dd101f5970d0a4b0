#include "script/wording.h"

#include <fmt/core.h>
#include <heartloop/core/error.h>

#include <algorithm>
#include <vector>

#include "core/spelling.h"

namespace heartloop {

std::string inQuotes(std::string_view text) {
  std::size_t shown = 60;
  if (text.size() <= shown) return fmt::format("'{}'", text);
  while (shown > 0 && (text[shown] & 0xc0) == 0x80) --shown;  // Back to the start of a UTF-8 character.
  return fmt::format("'{}...'", text.substr(0, shown));
}

std::string listed(std::span<const std::string_view> names, std::string_view conjunction) {
  std::string list;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (i > 0) list += i + 1 < names.size() ? ", " : fmt::format(" {} ", conjunction);
    list += names[i];
  }
  return list;
}

std::string didYouMean(std::string_view typed, std::span<const std::string_view> names) {
  std::vector<std::string_view> near;
  std::ranges::copy_if(names, std::back_inserter(near), [&](std::string_view name) { return resembles(typed, name); });
  return near.empty() ? "" : fmt::format("; did you mean '{}'?", nearestName(typed, near));
}

}  // namespace heartloop
