/// Fits cubics to a curve that is known only by asking for its points.
#include <heartloop/draw/shapes.h>

#include "draw/bezier.h"

namespace heartloop {
namespace {

struct Sample {
  double u;
  Vec2 point;
};

/// Five samples in order. A cubic goes through the outer four, and the middle one tests it.
using Stretch = std::array<Sample, 5>;

/// By Newton's divided differences, where u counts from 0 to 1 across the stretch.
Bezier cubicThrough(const Stretch& stretch) {
  const auto& [start, early, middle, late, end] = stretch;
  const auto a = float((early.u - start.u) / (end.u - start.u));
  const auto b = float((late.u - start.u) / (end.u - start.u));
  const std::array slopes{(early.point - start.point) / a, (late.point - early.point) / (b - a),
                          (end.point - late.point) / (1 - b)};
  const std::array bends{(slopes[1] - slopes[0]) / b, (slopes[2] - slopes[1]) / (1 - a)};
  const Vec2 twist = bends[1] - bends[0];
  const Vec2 startVelocity = slopes[0] - a * (bends[0] - b * twist);
  const Vec2 endVelocity = slopes[2] + (1 - b) * (bends[1] + (1 - a) * twist);
  return {{start.point, start.point + startVelocity / 3.0F, end.point - endVelocity / 3.0F, end.point}};
}

class CurveFitter {
 public:
  explicit CurveFitter(const std::function<Vec2(double)>& pointAt) : pointAt_(pointAt) {}

  [[nodiscard]] Path fit() {
    constexpr int stretches = 48;
    std::array<Sample, stretches + 1> ends{};
    Box bounds;
    for (int i = 0; i <= stretches; ++i) {
      ends[i] = sample((i + (i % stretches == 0 ? 0 : 2 * wobble())) / stretches);
      bounds.add(ends[i].point);
    }
    // A corner near the end of a stretch shows in its middle at only a sixth of its size.
    tolerance_ = 1e-4F / 6 * glm::length(bounds.size());
    pen_.moveTo(ends[0].point);
    for (int i = 0; i < stretches; ++i) follow(ends[i], between(ends[i], ends[i + 1]), ends[i + 1], 0);
    return pen_.build();
  }

 private:
  static constexpr int maxHalvings = 10;

  /// From −0.1 to 0.1, and never the same. It keeps the samples uneven, so that no wiggle can fall in time with them.
  double wobble() {
    phase_ += std::numbers::phi - 1;
    if (phase_ >= 1) phase_ -= 1;
    return 0.2 * phase_ - 0.1;
  }

  [[nodiscard]] Sample sample(double u) const { return {u, pointAt_(u)}; }
  Sample between(const Sample& from, const Sample& to) { return sample(from.u + (to.u - from.u) * (0.5 + wobble())); }

  void follow(const Sample& start, const Sample& middle, const Sample& end, int halvings) {
    const Stretch stretch{start, between(start, middle), middle, between(middle, end), end};
    const Bezier cubic = cubicThrough(stretch);
    const Vec2 guess = cubic.at(float((middle.u - start.u) / (end.u - start.u)));
    const float rounding = 1e-6F * glm::length(middle.point);
    if (glm::distance(guess, middle.point) <= tolerance_ + rounding) {
      pen_.cubicTo(cubic.controls[1], cubic.controls[2], end.point);
    } else if (halvings == maxHalvings) {
      // A jump, which a cubic would overshoot.
      for (const Sample& next : std::span(stretch).subspan(1)) pen_.lineTo(next.point);
    } else {
      follow(start, stretch[1], middle, halvings + 1);
      follow(middle, stretch[3], end, halvings + 1);
    }
  }

  const std::function<Vec2(double)>& pointAt_;
  PathBuilder pen_;
  float tolerance_ = 0;
  double phase_ = 0;
};

}  // namespace

Path curvePath(const std::function<Vec2(double)>& pointAt) { return CurveFitter(pointAt).fit(); }

}  // namespace heartloop
