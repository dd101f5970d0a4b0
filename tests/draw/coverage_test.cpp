#include <doctest/doctest.h>
#include <heartloop/draw/renderer.h>

#include "draw/dice.h"
#include "support/pixels.h"

using namespace heartloop;
using namespace heartloop::test;

namespace {

/// White on transparent, with the path in pixels.
Framebuffer filledInPixels(const Path& path, Size size) {
  Canvas canvas(size);
  canvas.fill(path, colors::white, canvas.toPixels().inverse());
  return render(canvas);
}

/// The area of a triangle within one pixel, as a sum of thin vertical slices.
double areaInPixel(std::span<const Vec2> corners, int x, int y) {
  constexpr int slices = 400;
  double area = 0;
  for (int slice = 0; slice < slices; ++slice) {
    const double at = x + (slice + 0.5) / slices;
    double low = 1e9;
    double high = -1e9;
    for (int i = 0; i < 3; ++i) {
      const Vec2 a = corners[i];
      const Vec2 b = corners[(i + 1) % 3];
      if ((a.x < at) == (b.x < at)) continue;
      const double crossing = a.y + (b.y - a.y) * (at - a.x) / (b.x - a.x);
      low = std::min(low, crossing);
      high = std::max(high, crossing);
    }
    area += std::max(0.0, std::min<double>(high, y + 1) - std::max<double>(low, y));
  }
  return area / slices;
}

float distanceToSegment(Vec2 point, Vec2 a, Vec2 b) {
  const float along = std::clamp(glm::dot(point - a, b - a) / glm::dot(b - a, b - a), 0.0F, 1.0F);
  return glm::distance(point, a + (b - a) * along);
}

}  // namespace

TEST_CASE("each pixel of a triangle has the exact area that lies in it") {
  Dice dice(1);
  for (int round = 0; round < 12; ++round) {
    std::vector corners{dice.point(35) + 20.0F, dice.point(35) + 20.0F, dice.point(35) + 20.0F};
    // Corners on the tiles' own lines are where a tiled rasteriser slips.
    if (round % 3 == 0) corners = {{16, 32}, {16 + 16 * dice.below(2), 0}, {dice.between(-5, 50), 32}};
    Framebuffer expected({37, 43});
    for (int y = 0; y < expected.height(); ++y) {
      for (int x = 0; x < expected.width(); ++x) {
        expected.row(y)[x] = toPixel(colors::white.withAlpha(float(areaInPixel(corners, x, y))));
      }
    }
    onEachSimd([&] { CHECK(shareDiffering(filledInPixels(polygonPath(corners), expected.size()), expected, 1) == 0); });
  }
}

TEST_CASE("a filled heart covers the area that its curve encloses") {
  // The curve encloses 180π at a half-width of 16.
  for (const Vec2 size : {Vec2(16, 16), Vec2(160, 160), Vec2(300, 20), Vec2(-9, 200)}) {
    const Path heart = heartPath(size).transformed(Transform::translation({320.3, 240.6}));
    const double expected = 180 * pi * std::abs(size.x * size.y) / 256;
    CHECK(coveredArea(filledInPixels(heart, {640, 480})) == doctest::Approx(expected).epsilon(0.001));
  }
}

TEST_CASE("a disc keeps its area from a speck to a wall") {
  for (const float radius : {1.5F, 6.0F, 40.0F, 230.0F}) {
    const Path disc = circlePath(radius).transformed(Transform::translation({240.2, 240.7}));
    CHECK(coveredArea(filledInPixels(disc, {480, 480})) / (pi * radius * radius) ==
          doctest::Approx(1).epsilon(0.02 / radius));
  }
}

TEST_CASE("fills follow the non-zero rule") {
  const auto area = [](const char* data) { return coveredArea(filledInPixels(svgPath(data), {80, 80})); };
  CHECK(area("M0 0H60V60H0Z M10 10H50V50H10Z") == doctest::Approx(3600));
  CHECK(area("M0 0H60V60H0Z M10 10V50H50V10Z") == doctest::Approx(2000));
}

TEST_CASE("a stroke covers what lies within half its width of the line") {
  Dice dice(2);
  for (int round = 0; round < 30; ++round) {
    Contour line{{}, round % 2 == 0};
    for (int i = 0; i < 2 + round % 5; ++i) line.points.push_back(dice.point(round % 3 == 0 ? 4 : 25) + 35.0F);
    const float radius = dice.between(2, 12);
    Canvas canvas({70, 70});
    canvas.stroke(PathBuilder().add(line).build(), colors::white, 2 * radius, canvas.toPixels().inverse());
    const Framebuffer frame = render(canvas);

    if (line.closed) line.points.push_back(line.points.front());
    int wrong = 0;
    for (int y = 0; y < 70; ++y) {
      for (int x = 0; x < 70; ++x) {
        float distance = 1e9;
        for (std::size_t i = 1; i < line.points.size(); ++i) {
          distance = std::min(distance, distanceToSegment(Vec2(x, y) + 0.5F, line.points[i - 1], line.points[i]));
        }
        if (std::abs(distance - radius) > 0.8F) wrong += int(frame.row(y)[x] != (distance < radius ? 0xffffffff : 0));
      }
    }
    CHECK(wrong == 0);
  }
}

TEST_CASE("a stroked circle is a ring, and a stroked point is a dot") {
  const auto area = [](const Path& path, float width) {
    Canvas canvas({200, 200});
    canvas.stroke(path, colors::white, width);
    return coveredArea(render(canvas)) / (100 * 100);
  };
  CHECK(area(circlePath(0.6F), 0.2F) / (pi * (0.7 * 0.7 - 0.5 * 0.5)) == doctest::Approx(1).epsilon(0.001));
  CHECK(area(circlePath(0.1F), 1) / (pi * 0.6 * 0.6) == doctest::Approx(1).epsilon(0.001));
  CHECK(area(svgPath("M0 0L0 0"), 1) / (pi * 0.25) == doctest::Approx(1).epsilon(0.001));
}

TEST_CASE("shapes far larger than the picture are drawn rightly, and impossible ones not at all") {
  const auto area = [](const Path& path, const Transform& transform = {}) {
    Canvas canvas({100, 100});
    canvas.fill(path, colors::white, transform);
    return coveredArea(render(canvas));
  };
  CHECK(area(circlePath(1e20F)) == 10'000);
  CHECK(area(svgPath("M-1e7 -1e7L1e7 1e7L1e7 -1e7Z")) == doctest::Approx(5000).epsilon(0.001));
  CHECK(area(circlePath(1), Transform::translation({1e12, 0})) == 0);
  CHECK(area(circlePath(0)) == 0);
  CHECK(area(circlePath(1), Transform::scaling(std::nanf(""))) == 0);
  CHECK(area(circlePath(1e30F), Transform::scaling(1e30F)) == 0);
}
