/// Cubic Bézier curves.
#pragma once

#include <heartloop/core/geometry.h>

#include <array>

namespace heartloop {

/// It runs from the first control point at u = 0 to the last at u = 1.
struct Bezier {
  std::array<Vec2, 4> controls;

  /// Exact at both ends.
  [[nodiscard]] Vec2 at(float u) const {
    const auto& [a, b, c, d] = controls;
    const float v = 1 - u;
    return v * v * v * a + 3 * u * v * (v * b + u * c) + u * u * u * d;
  }

  [[nodiscard]] Vec2 velocity(float u) const {
    const auto& [a, b, c, d] = controls;
    return 3.0F * glm::mix(glm::mix(b - a, c - b, u), glm::mix(c - b, d - c, u), u);
  }

  /// The stretch between two values of u, as a curve of its own.
  [[nodiscard]] Bezier part(float from, float to) const {
    return {{at(from), blossom(from, from, to), blossom(from, to, to), at(to)}};
  }

  /// By Gauss's three-point rule, which is good where the speed changes gently.
  [[nodiscard]] float length() const {
    const auto speed = [&](float u) { return glm::length(velocity(u)); };
    return (5 * speed(0.1127017F) + 8 * speed(0.5F) + 5 * speed(0.8872983F)) / 18;
  }

 private:
  /// De Casteljau's construction, with a share of its own for each round.
  [[nodiscard]] Vec2 blossom(float first, float second, float third) const {
    const auto& [a, b, c, d] = controls;
    const Vec2 middle = glm::mix(b, c, first);
    return glm::mix(glm::mix(glm::mix(a, b, first), middle, second), glm::mix(middle, glm::mix(c, d, first), second),
                    third);
  }
};

}  // namespace heartloop
