/// The room that a curve has for a line of letters.
///
/// Where a curve turns left by an angle a, a line at a height h above it is shorter by h × a. Letters are spaced along
/// whichever is shorter there, their feet or their heads, so they fan out around a bend but never collide inside one.
#pragma once

#include <heartloop/draw/ruler.h>

#include <array>

namespace heartloop {

class Track {
 public:
  /// The heights of a line's feet and heads above the curve.
  struct Band {
    float feet;
    float heads;
  };

  /// On a closed curve, the track starts `lead` of its length before the curve does.
  Track(const Path& curve, float lead);

  [[nodiscard]] const Ruler& ruler() const { return ruler_; }
  [[nodiscard]] float length() const { return ruler_.length(); }
  [[nodiscard]] bool closed() const { return ruler_.closed(); }

  /// How much less room than the curve's length a band has. It grows in step with the band's heights.
  [[nodiscard]] float loss(Band band) const;

  /// Makes `band` the one that `at` measures along.
  void choose(Band band);

  /// The space of a letter whose middle is `distance` along the band: x along the baseline and y up from it.
  /// It leans as the curve does over `reach` to either side, so it rounds a corner smoothly.
  [[nodiscard]] Transform at(float distance, float reach) const;

 private:
  static constexpr int steps = 128;

  [[nodiscard]] float stepLength() const { return ruler_.length() / steps; }

  Ruler ruler_;
  float start_;
  float feet_ = 0;
  std::array<float, steps> turns_{};
  std::array<float, steps + 1> room_{};  ///< Up to each step.
};

}  // namespace heartloop
