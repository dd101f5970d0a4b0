#include <doctest/doctest.h>
#include <heartloop/core/error.h>
#include <heartloop/draw/beat.h>
#include <heartloop/draw/ruler.h>

#include <utility>

#include "draw/dice.h"

using namespace heartloop;
using namespace heartloop::test;

namespace {

bool isNear(Vec2 a, Vec2 b) { return glm::distance(a, b) < 1e-3F; }

float distanceToContour(Vec2 point, const Contour& contour) {
  float least = 1e9;
  const auto& points = contour.points;
  for (std::size_t i = 1; i < points.size() + (contour.closed ? 1 : 0); ++i) {
    const Vec2 leg = points[i % points.size()] - points[i - 1];
    const float along = std::clamp(glm::dot(point - points[i - 1], leg) / glm::dot(leg, leg), 0.0F, 1.0F);
    least = std::min(least, glm::distance(point, points[i - 1] + leg * along));
  }
  return least;
}

}  // namespace

TEST_CASE("flattened curves stay close to the true ones") {
  constexpr float tolerance = 0.002F;
  Dice dice(7);
  for (int round = 0; round < 100; ++round) {
    const Vec2 p[] = {dice.point(1), dice.point(1), dice.point(1), dice.point(1)};
    const Contour flat = PathBuilder().moveTo(p[0]).cubicTo(p[1], p[2], p[3]).build().contours(tolerance)[0];
    float furthest = 0;
    for (int step = 0; step <= 100; ++step) {
      const float u = float(step) / 100;
      const float v = 1 - u;
      const Vec2 point = v * v * v * p[0] + 3 * v * v * u * p[1] + 3 * v * u * u * p[2] + u * u * u * p[3];
      furthest = std::max(furthest, distanceToContour(point, flat));
    }
    CHECK(furthest < 1.2F * tolerance);
  }

  const Contour heart = heartPath({1, 1}).contours(tolerance)[0];
  float furthest = 0;
  for (int step = 0; step < 1000; ++step)
    furthest = std::max(furthest, distanceToContour(heartPoint(pi * step / 500), heart));
  CHECK(furthest < 1.2F * tolerance);
}

TEST_CASE("SVG's short and relative forms equal the plain ones") {
  const std::pair<const char*, const char*> twins[] = {
      {"m1,1 2,0v2h-2z", "M 1 1 L 3 1 L 3 3 L 1 3 Z"},
      {"M.5.5-1e1+2", "M 0.5 0.5 L -10 2"},
      {"M0 0c0 1 1 1 1 0s1-1 1 0", "M0 0 C0 1 1 1 1 0 C1 -1 2 -1 2 0"},
      {"M0 0q1 1 2 0t2 0", "M0 0 Q1 1 2 0 Q3 -1 4 0"},
      {"M0 0L1 0zl0 1", "M0 0L1 0Z M0 0L0 1"},
      {"M1 0a1 1 0 01-1 1", "M1 0 A1 1 0 0 1 0 1"},
  };
  for (const auto& [brief, plain] : twins) CHECK(svgPath(brief).fingerprint() == svgPath(plain).fingerprint());
}

TEST_CASE("SVG's arc flags pick among four arcs") {
  const auto middle = [](const char* data) {
    const Ruler ruler(svgPath(data));
    return ruler.at(ruler.length() / 2).point;
  };
  const float diagonal = std::sqrt(0.5F);
  CHECK(isNear(middle("M1 0A1 1 0 0 1 0 1"), Vec2(diagonal)));
  CHECK(isNear(middle("M1 0A1 1 0 1 0 0 1"), Vec2(-diagonal)));
  CHECK(isNear(middle("M1 0A1 1 0 0 0 0 1"), Vec2(1 - diagonal)));
  CHECK(isNear(middle("M1 0A1 1 0 1 1 0 1"), Vec2(1 + diagonal)));
  CHECK(isNear(middle("M1 0A.1 .2 0 0 1 -1 0"), {0, 2}));
  CHECK(isNear(middle("M1 0A2 1 90 0 1 -1 0"), {0, 2}));
}

TEST_CASE("a mistake in path data is named with its place") {
  CHECK_THROWS_WITH_AS((void)svgPath("M 0 0 L 1"), doctest::Contains("character 10"), Error);
  CHECK_THROWS_WITH_AS((void)svgPath("L 1 1"), doctest::Contains("start with M"), Error);
  for (const char* wrong : {"M0 0 X 1", "M0 0Z 1 1", "M nan 0", "M1e99 0", "M0 0A1 1 0 2 0 1 1"}) {
    CHECK_THROWS_AS((void)svgPath(wrong), Error);
  }
}

TEST_CASE("a circle starts at the top and runs clockwise") {
  const Ruler ruler(circlePath(2));
  CHECK(ruler.length() == doctest::Approx(4 * pi).epsilon(1e-4));
  CHECK(isNear(ruler.at(0).point, {0, 2}));
  CHECK(isNear(ruler.at(float(5 * pi)).point, {2, 0}));
  CHECK(ruler.at(float(pi)).tangent.y == doctest::Approx(-1).epsilon(1e-3));
}

TEST_CASE("a ruler measures any cubic as a fine polygon does") {
  Dice dice(11);
  for (int round = 0; round < 60; ++round) {
    Vec2 p[] = {dice.point(1), dice.point(1), dice.point(1), dice.point(1)};
    if (round % 4 == 1) p[1] = p[0];                // It starts from rest.
    if (round % 4 == 2) p[3] = p[0] + p[1] - p[2];  // It stops half way, in a cusp.
    const Ruler ruler(PathBuilder().moveTo(p[0]).cubicTo(p[1], p[2], p[3]).build());

    double walked = 0;
    float furthest = 0;
    glm::dvec2 last = p[0];
    for (int step = 1; step <= 2000; ++step) {
      const double u = step / 2000.0;
      const double v = 1 - u;
      const glm::dvec2 point = v * v * v * glm::dvec2(p[0]) + 3 * v * v * u * glm::dvec2(p[1]) +
                               3 * v * u * u * glm::dvec2(p[2]) + u * u * u * glm::dvec2(p[3]);
      walked += glm::distance(point, std::exchange(last, point));
      furthest = std::max(furthest, glm::distance(ruler.at(float(walked)).point, Vec2(point)));
    }
    CAPTURE(round);
    CHECK(furthest < 3e-4F);
    CHECK(ruler.length() == doctest::Approx(walked).epsilon(1e-4));
    CHECK(Ruler(ruler.trimmed(0.2, 0.7)).length() == doctest::Approx(walked / 2).epsilon(2e-4));
    CHECK(isNear(ruler.marks(-1, 0.5F, 5)[3], ruler.at(0.5F).point));
  }
}

TEST_CASE("a fitted curve follows waves, corners and jumps") {
  const std::function<Vec2(double)> curves[] = {
      [](double u) { return Vec2(2 * u - 1, std::sin(9 * u)); },
      [](double u) { return Vec2(u * std::cos(90 * u), u * std::sin(90 * u)); },
      [](double u) { return Vec2(2 * u - 1, std::abs(std::sin(7 * u))); },
      [](double u) { return Vec2(2 * u - 1, std::floor(5.5 * u) / 5); },
      [](double u) { return Vec2(2 * u - 1, std::exp(-std::pow(300 * (u - 0.37), 2))); },
      [](double u) { return Vec2(heartPoint(2 * pi * u)); },
  };
  for (const auto& curve : curves) {
    CAPTURE(&curve - curves);
    const Contour fitted = curvePath(curve).contours(2e-5F).at(0);
    Box bounds;
    float furthest = 0;
    for (int step = 0; step <= 2000; ++step) bounds.add(curve(step / 2000.0));
    for (int step = 0; step <= 200; ++step)
      furthest = std::max(furthest, distanceToContour(curve(step / 200.0), fitted));
    CHECK(furthest < 1e-4F * glm::length(bounds.size()));
    CHECK(glm::distance(polygonPath(fitted.points).bounds().size(), bounds.size()) < 0.01F);  // No overshoot.
  }
}

TEST_CASE("a trim wraps past the end in one piece") {
  const Ruler square(rectPath({2, 2}));
  const auto pieces = square.trimmed(0.875, 1.25).contours(0.01F);
  REQUIRE(pieces.size() == 1);
  CHECK(isNear(pieces[0].points.front(), {-1, 1}));
  CHECK(isNear(pieces[0].points.back(), {1, 0}));
  CHECK(square.trimmed(0.3, 0.3).empty());
  CHECK(Ruler(square.trimmed(0.3, 1.3)).closed());
}

TEST_CASE("the beat has two peaks, spans 0 to 1, and has no seam") {
  int peaks = 0;
  double highest = 0;
  for (int i = 0; i < 1000; ++i) {
    const double before = beat((i - 1) / 1000.0);
    const double now = beat(i / 1000.0);
    peaks += int(now > before && now >= beat((i + 1) / 1000.0));
    highest = std::max(highest, now);
    REQUIRE(std::abs(now - before) < 0.02);
    REQUIRE(now >= 0);
  }
  CHECK(peaks == 2);
  CHECK(highest == doctest::Approx(1));
}
