/// Numbers that belong between 0 and 1, such as a colour's parts.
#pragma once

#include <algorithm>

namespace heartloop {

/// Unlike std::clamp, it turns NaN into 0.
template <class Number>
[[nodiscard]] constexpr float heldToUnit(Number number) {
  return number > 0 ? float(std::min<Number>(number, 1)) : 0;
}

}  // namespace heartloop
