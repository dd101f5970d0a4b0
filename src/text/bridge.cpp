#include "text/bridge.h"

#include "draw/bezier.h"

namespace heartloop {
namespace {

constexpr int sampleSteps = 256;

/// Evenly spaced places. On a closed curve they go round again; on an open one, straight on.
class Samples {
 public:
  explicit Samples(const Ruler& curve)
      : curve_(curve), step_(curve.length() / sampleSteps), points_(curve.marks(0, step_, sampleSteps + 1)) {}

  [[nodiscard]] Vec2 point(int i) const {
    if (curve_.closed()) return points_[wrapped(i)];
    return i >= 0 && i <= sampleSteps ? points_[i] : curve_.at(float(i) * step_).point;
  }
  [[nodiscard]] static int wrapped(int i) { return (i % sampleSteps + sampleSteps) % sampleSteps; }
  [[nodiscard]] Vec2 forward(int i) const {
    const Vec2 chord = point(i + 1) - point(i - 1);
    return chord / std::max(glm::length(chord), 1e-30F);
  }

  /// Whether the curve turns left here more tightly than the wheel.
  [[nodiscard]] bool isTight(int i, float radius) const {
    const Vec2 in = point(i) - point(i - 1);
    const Vec2 out = point(i + 1) - point(i);
    return cross(in, out) >= 0 && std::atan2(cross(in, out), glm::dot(in, out)) * radius > step_;
  }

  /// Whether the wheel can stand here. Far parts of the curve do not count, as in a spiral.
  [[nodiscard]] bool touches(int i, float radius) const {
    const Vec2 hub = point(i) + radius * Vec2(-forward(i).y, forward(i).x);
    const int reach = int(std::min(6 * radius / step_, sampleSteps / 4.0F));
    for (int j = i - reach; j <= i + reach; ++j) {
      if (!(glm::distance(point(j), hub) > 0.98F * radius)) return false;
    }
    return true;
  }

 private:
  const Ruler& curve_;
  float step_;
  std::vector<Vec2> points_;
};

/// Moves the points between `from` and `to` onto a cubic that leaves and rejoins the curve smoothly.
void spanHollow(const Samples& samples, int from, int to, std::vector<Vec2>& points) {
  const Vec2 a = samples.point(from);
  const Vec2 d = samples.point(to);
  const float handle = 0.37F * glm::distance(a, d);
  const Bezier span{{a, a + samples.forward(from) * handle, d - samples.forward(to) * handle, d}};
  for (int i = from + 1; i < to; ++i) points[Samples::wrapped(i)] = span.at(float(i - from) / float(to - from));
}

}  // namespace

std::optional<Path> bridgeHollows(const Ruler& curve, float radius) {
  const Samples samples(curve);
  Contour lifted{{}, curve.closed()};
  bool hasHollow = false;
  for (int i = 0; i < sampleSteps + (curve.closed() ? 0 : 1); ++i) {
    lifted.points.push_back(samples.point(i));
    hasHollow = hasHollow || samples.isTight(i, radius);
  }
  if (!hasHollow) return std::nullopt;

  int first = 0;
  while (first < sampleSteps && !samples.touches(first, radius)) ++first;
  bool changed = false;
  for (int from = first, to = first + 1; to <= sampleSteps + (curve.closed() ? first : 0); ++to) {
    if (!samples.touches(to, radius)) continue;
    spanHollow(samples, from, to, lifted.points);
    changed = changed || to > from + 1;
    from = to;
  }
  return changed ? std::optional(PathBuilder().add(lifted).build()) : std::nullopt;
}

}  // namespace heartloop
