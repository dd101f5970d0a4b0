/// The triangles of each shape, against its volume.
#include <doctest/doctest.h>
#include <heartloop/core/error.h>

#include "draw/dice.h"
#include "world/geometry.h"
#include "world/trapezoids.h"

namespace heartloop::world {
namespace {

/// By the divergence theorem, about a point that is off every axis: right only if the mesh is closed and faces out.
double volumeOf(const Mesh& mesh) {
  double sum = 0;
  for (const auto& [a, b, c] : mesh.triangles) {
    const auto at = [&](std::uint32_t vertex) { return glm::dvec3(mesh.positions[vertex]) + glm::dvec3(3, 5, 7); };
    sum += glm::dot(at(a), glm::cross(at(b), at(c)));
  }
  return sum / 6;
}

/// The cosine of the widest angle between a face and the mean of its corners' normals, specks aside.
float worstNormal(const Mesh& mesh) {
  float worst = 1;
  for (const auto& [a, b, c] : mesh.triangles) {
    const Vec3 face = glm::cross(mesh.positions[b] - mesh.positions[a], mesh.positions[c] - mesh.positions[a]);
    if (glm::length(face) < 1e-5F) continue;
    worst = std::min(
        worst, glm::dot(glm::normalize(face), glm::normalize(mesh.normals[a] + mesh.normals[b] + mesh.normals[c])));
  }
  return worst;
}

int windingAround(Vec2 point, const std::vector<Contour>& contours) {
  int winding = 0;
  for (const Contour& contour : contours) {
    Vec2 from = contour.points.back();
    for (const Vec2 to : contour.points) {
      if ((from.y < point.y) != (to.y < point.y) && (cross(to - from, point - from) > 0) == (to.y > from.y)) {
        winding += to.y > from.y ? 1 : -1;
      }
      from = to;
    }
  }
  return winding;
}

}  // namespace

TEST_CASE("each shape's mesh is closed, faces out and has the shape's volume") {
  const std::vector<std::pair<Shape, double>> shapes{
      {Sphere{2}, 32 * pi / 3},     {Cuboid{{1, 2, 3}}, 6},
      {Cylinder{2, 3}, 12 * pi},    {Cone{2, 3}, 4 * pi},
      {Capsule{1, 5}, 13 * pi / 3}, {Capsule{1, 1}, 4 * pi / 3},
      {Torus{2, 0.5}, pi * pi},     {RoundedBox{{3, 4, 5}, 1}, 6 + 22 + 6 * pi + 4 * pi / 3}};
  for (const auto& entry : shapes) {
    CAPTURE(entry.first.index());
    const Mesh mesh = meshOf(entry.first, 128);
    CHECK(volumeOf(mesh) == doctest::Approx(entry.second).epsilon(0.003));
    CHECK(worstNormal(mesh) > 0.999);
  }
  CHECK(volumeOf(meshOf(Cylinder{1, 1}, 4)) == doctest::Approx(2));
  CHECK(meshOf(Cylinder{1, 1, false}, 8).triangles.size() == 16);
  CHECK(worstNormal(meshOf(Disc{2, 1}, 8)) == doctest::Approx(1));
  CHECK(worstNormal(meshOf(Plane{}, 8)) == 1);
}

TEST_CASE("an extrusion is closed round its holes, and the rounded heart is plump") {
  const Extruder extruder;
  const Path frame = svgPath("M 0 0 H 4 V 4 H 0 Z M 1 1 V 3 H 3 V 1 Z M 3.5 1 H 6 V 2 H 3.5 Z");
  CHECK(volumeOf(extruder.extrude(frame, 1).model->mesh()) == doctest::Approx(16 - 4 + 2));
  const Figure heart = extruder.extrude(heartPath(Vec2(1)), 1);
  CHECK(volumeOf(heart.model->mesh()) == doctest::Approx(180 * pi / 256).epsilon(0.001));
  CHECK(worstNormal(heart.model->mesh()) > 0.99);
  CHECK(extruder.extrude(heartPath({2, 3}), 0.1).model == heart.model);

  const Mesh& rounded = roundedHeart(Vec2(1)).model->mesh();
  CHECK(volumeOf(rounded) > 1.2);
  CHECK(worstNormal(rounded) > 0);
}

TEST_CASE("trapezoids cover once exactly what random, tangled outlines fill") {
  test::Dice dice(11);
  for (int trial = 0; trial < 60; ++trial) {
    // On a grid, corners coincide and edges lie along each other.
    std::vector<Contour> contours(1 + trial % 3);
    for (Contour& contour : contours) {
      for (int corner = 0; corner < 9; ++corner)
        contour.points.push_back(trial % 2 == 0 ? glm::round(dice.point(3)) : dice.point(3));
    }
    std::vector<Contour> pieces;
    for (const auto& [right, left] : fillOf(contours).trapezoids) {
      pieces.push_back({{right.from.position, right.to.position, left.from.position, left.to.position}});
    }
    int wrong = 0;
    for (int probe = 0; probe < 200; ++probe) {
      const Vec2 point = dice.point(3) + Vec2(1.1e-5F, 2.3e-5F);
      wrong += int(windingAround(point, pieces) != int(windingAround(point, contours) != 0));
    }
    CHECK(wrong == 0);
  }
}

TEST_CASE("a model is fitted to stand on the origin, and a faulty mesh is refused") {
  const Mesh triangle{.positions = {{10, 10, 10}, {14, 10, 10}, {10, 12, 11}}, .triangles = {{0, 1, 2}}};
  const Figure figure = fitted(std::make_shared<Model>(triangle), 2);
  const Bounds bounds = figure.placement(figure.model->bounds());
  CHECK(bounds.min == Vec3(-1, 0, -0.25));
  CHECK(bounds.max == Vec3(1, 1, 0.25));

  CHECK_THROWS_AS(Model({triangle.positions, {{0, 1, 3}}}), Error);
  CHECK_THROWS_AS(Model({{Vec3(infinity)}, {{0, 0, 0}}}), Error);
  CHECK_THROWS_AS(Model({triangle.positions, triangle.triangles, {Vec3(1)}}), Error);
  CHECK_THROWS_AS(
      Model({.positions = triangle.positions, .triangles = triangle.triangles, .materials = {1}}, {Material()}), Error);
}

}  // namespace heartloop::world
