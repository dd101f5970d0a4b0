/// 64-bit summaries, which stand in for comparing the things themselves.
#pragma once

#include <cstdint>
#include <cstring>
#include <span>
#include <type_traits>

namespace heartloop {

/// Depends on both values and on their order.
[[nodiscard]] constexpr std::uint64_t combine(std::uint64_t first, std::uint64_t second) {
  const std::uint64_t mixed = ((first ^ first >> 29) * 0x9e3779b97f4a7c15 + second + 1) * 0xd6e8feb86659fd93;
  return mixed ^ mixed >> 32;
}

/// Of the bytes of `values`, whose type must have no padding.
template <class Value>
[[nodiscard]] std::uint64_t fingerprintOf(std::span<const Value> values) {
  static_assert(std::is_trivially_copyable_v<Value>);
  const std::span<const std::byte> bytes = std::as_bytes(values);
  std::uint64_t print = bytes.size();
  std::size_t at = 0;
  const auto nextWord = [&] {
    std::uint64_t word = 0;
    std::memcpy(&word, &bytes[at], sizeof word);
    at += sizeof word;
    return word;
  };
  if (bytes.size() >= 128) {
    // Four chains keep the multiplier busy, where one would wait for each result.
    std::uint64_t a = 1, b = 2, c = 3, d = 4;
    while (at + 32 <= bytes.size()) {
      a = combine(a, nextWord());
      b = combine(b, nextWord());
      c = combine(c, nextWord());
      d = combine(d, nextWord());
    }
    print = combine(combine(combine(combine(print, a), b), c), d);
  }
  while (at + 8 <= bytes.size()) print = combine(print, nextWord());
  for (; at < bytes.size(); ++at) print = combine(print, std::uint64_t(bytes[at]));
  return print;
}

template <class Value>
[[nodiscard]] std::uint64_t fingerprintOfValue(const Value& value) {
  return fingerprintOf(std::span<const Value>(&value, 1));
}

}  // namespace heartloop
