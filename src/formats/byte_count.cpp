#include <fmt/core.h>
#include <heartloop/core/error.h>
#include <heartloop/core/parse.h>
#include <heartloop/formats/byte_count.h>

#include <array>
#include <charconv>
#include <cmath>

namespace heartloop {

std::string describeBytes(std::int64_t bytes) {
  if (bytes < 1000) return fmt::format("{} bytes", bytes);
  constexpr std::array units{"kB", "MB", "GB"};
  std::size_t unit = 0;
  double count = double(bytes) / 1000;
  for (; count >= 999.95 && unit + 1 < units.size(); ++unit) count /= 1000;
  return fmt::format("{:g} {}", std::round(count * 10) / 10, units[unit]);
}

std::int64_t parseBytes(std::string_view text) {
  using Unit = std::pair<std::string_view, double>;
  static constexpr Unit units[] = {{"", 1},     {"b", 1},         {"k", 1e3}, {"kb", 1e3}, {"kib", 1 << 10}, {"m", 1e6},
                                   {"mb", 1e6}, {"mib", 1 << 20}, {"g", 1e9}, {"gb", 1e9}, {"gib", 1 << 30}};
  const std::string typed = lowerCase(trimmed(text));
  double count = 0;
  const char* unit = std::from_chars(typed.data(), typed.data() + typed.size(), count).ptr;
  for (const auto& [name, size] : units) {
    if (trimmed(unit) == name && count * size >= 1 && count * size <= 1e12) return std::llround(count * size);
  }
  throw Error(fmt::format("'{}' is not a size from 1 byte to 1000 GB, such as 256000, 256k or 1.5MB", text));
}

}  // namespace heartloop
