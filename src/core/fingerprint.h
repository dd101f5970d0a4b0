/// 64-bit summaries, which stand in for comparing the things themselves.
#pragma once

#include <xxhash.h>

#include <cstdint>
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
  return XXH3_64bits(values.data(), values.size_bytes());
}

template <class Value>
[[nodiscard]] std::uint64_t fingerprintOfValue(const Value& value) {
  return fingerprintOf(std::span<const Value>(&value, 1));
}

}  // namespace heartloop
