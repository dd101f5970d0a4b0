#include "core/spelling.h"

#include <heartloop/core/error.h>
#include <heartloop/core/parse.h>

#include <algorithm>
#include <numeric>
#include <vector>

namespace heartloop {
namespace {

/// Edits from `a` to `b`: a letter added, dropped, changed, or swapped with its neighbour.
int typingDistance(std::string_view a, std::string_view b) {
  std::vector<int> older(b.size() + 1), old(b.size() + 1), row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    older.swap(old);
    old.swap(row);
    row[0] = int(i);
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + int(a[i - 1] != b[j - 1])});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) row[j] = std::min(row[j], older[j - 2] + 1);
    }
  }
  return row.back();
}

/// No name is longer than this, and a script's string may be huge.
std::string comparable(std::string_view word) { return lowerCase(word.substr(0, 64)); }

}  // namespace

bool resembles(std::string_view typed, std::string_view name) {
  const std::string a = comparable(typed);
  const std::string b = comparable(name);
  const bool extends = std::min(a.size(), b.size()) >= 3 && (a.starts_with(b) || b.starts_with(a));
  return extends || typingDistance(a, b) <= int(a.size() + 1) / 3;
}

std::string_view nearestName(std::string_view typed, std::span<const std::string_view> names) {
  if (names.empty()) return {};
  const std::string start = comparable(typed);
  const auto distance = [&](std::string_view name) { return typingDistance(start, lowerCase(name)); };
  return *std::ranges::min_element(names, {}, distance);
}

}  // namespace heartloop
