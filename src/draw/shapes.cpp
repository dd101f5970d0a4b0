#include <heartloop/draw/shapes.h>

namespace heartloop {
namespace {

/// Cubics that match the curve's place and velocity at even steps.
Path unitHeart() {
  constexpr int steps = 64;
  constexpr double step = 2 * pi / steps;
  const auto handle = [](double angle) {
    constexpr double delta = 1e-5;
    const glm::dvec2 velocity = (heartPoint(angle + delta) - heartPoint(angle - delta)) / (2 * delta);
    return velocity * step / 3.0;
  };
  PathBuilder pen;
  pen.moveTo(heartPoint(0));
  for (int i = 0; i < steps; ++i) {
    const double from = i * step;
    const double to = (i + 1) % steps * step;
    pen.cubicTo(heartPoint(from) + handle(from), heartPoint(to) - handle(to), heartPoint(to));
  }
  return pen.close().build();
}

}  // namespace

glm::dvec2 heartPoint(double angle) {
  const double sine = std::sin(angle);
  const double y = 13 * std::cos(angle) - 5 * std::cos(2 * angle) - 2 * std::cos(3 * angle) - std::cos(4 * angle);
  return {sine * sine * sine, y / 16};
}

Path heartPath(Vec2 size) {
  static const Path unit = unitHeart();
  return unit.transformed(Transform::scaling(size));
}

Path circlePath(float radius) {
  static const Path unit = PathBuilder().moveTo({0, 1}).arc({}, pi / 2, -2 * pi).close().build();
  return unit.transformed(Transform::scaling(radius));
}

Path rectPath(Vec2 size, float corner) {
  static const Path unit = polygonPath(std::vector<Vec2>{{0, 0.5}, {0.5, 0.5}, {0.5, -0.5}, {-0.5, -0.5}, {-0.5, 0.5}});
  const Vec2 half = glm::abs(size) / 2.0F;
  const float radius = std::min({corner, half.x, half.y});
  if (!(radius > 0)) return unit.transformed(Transform::scaling(size));

  PathBuilder pen;
  pen.moveTo({0, half.y});
  double angle = pi / 2;
  for (const Vec2 side : {Vec2(1, 1), Vec2(1, -1), Vec2(-1, -1), Vec2(-1, 1)}) {
    const Transform circle{{radius, 0}, {0, radius}, side * (half - radius)};
    pen.lineTo(circle(Vec2(std::cos(angle), std::sin(angle)))).arc(circle, angle, -pi / 2);
    angle -= pi / 2;
  }
  return pen.close().build();
}

Path arcPath(float radius, double from, double to) {
  const Transform circle = Transform::scaling(radius);
  const Vec2 start = circle(Transform::rotation(from).xAxis);
  return PathBuilder().moveTo(start).arc(circle, radians(from), radians(to - from)).build();
}

Path polygonPath(std::span<const Vec2> corners) {
  return PathBuilder().add(Contour{{corners.begin(), corners.end()}, true}).build();
}

}  // namespace heartloop
