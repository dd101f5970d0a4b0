/// Curves that shape a movement from 0 to 1.
#pragma once

#include <array>
#include <string_view>

namespace heartloop {

struct Easing {
  enum class Kind { linear, in, out, inOut, bounce, hold, bezier };

  /// Of the kinds, in order. A Bézier curve goes by its handles.
  static constexpr std::array<std::string_view, 6> names{"linear", "in", "out", "in_out", "bounce", "hold"};

  Kind kind = Kind::linear;
  std::array<double, 4> handles = {};  ///< x1, y1, x2, y2, as in CSS. Each x is from 0 to 1.

  /// 0 up to u = 0, and 1 from u = 1 on.
  [[nodiscard]] double operator()(double u) const;
};

}  // namespace heartloop
