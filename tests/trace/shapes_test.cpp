/// Each shape against its formula.
#include <glm/mat3x3.hpp>

#include "trace/tracing.h"
#include "world/geometry.h"

namespace heartloop::world {
namespace {

using Point = glm::dvec3;

/// Negative inside, and never more than the distance to the surface.
using Field = std::function<double(Point)>;

double fromAxis(Point p) { return std::hypot(p.x, p.z); }
double boxField(Point p, Point half) {
  return std::max({std::abs(p.x) - half.x, std::abs(p.y) - half.y, std::abs(p.z) - half.z});
}
double torusField(Point p, double radius, double tube) { return std::hypot(fromAxis(p) - radius, p.y) - tube; }

constexpr Size fieldView{28, 28};
constexpr float fieldSpan = 4.4F;
const Vec3 toSun = glm::normalize(Vec3(0.3, 0.4, 1));

/// What a camera on the z axis should see of `field` under `transform`, found by small steps in double precision.
Framebuffer marched(const Field& field, const Affine& transform) {
  const Affine inverse = transform.inverse();
  const glm::dmat3 toLocal(inverse.xAxis, inverse.yAxis, inverse.zAxis);
  const auto at = [&](Point p) { return field(toLocal * p + Point(inverse.origin)); };
  Framebuffer frame(fieldView);
  for (int y = 0; y < fieldView.height; ++y) {
    for (int x = 0; x < fieldView.width; ++x) {
      Point p(((x + 0.5) / fieldView.width - 0.5) * fieldSpan, (0.5 - (y + 0.5) / fieldView.height) * fieldSpan, 4);
      for (double gap = at(p); p.z > -4 && gap > 0; gap = at(p)) p.z -= std::max(gap / glm::length(toLocal[2]), 1e-4);
      if (p.z <= -4) continue;
      const auto slope = [&](Point axis) { return at(p + axis * 1e-6) - at(p - axis * 1e-6); };
      const Vec3 normal = glm::normalize(Point(slope({1, 0, 0}), slope({0, 1, 0}), slope({0, 0, 1})));
      const float light = 0.1F + 0.8F * std::max(glm::dot(normal, toSun), 0.0F);
      frame.row(y)[x] = toPixel(linear(light, light, light));
    }
  }
  return frame;
}

void checkAgainst(const Field& field, const Node& node) {
  test::Dice dice(7);
  for (const Vec3 scale : {Vec3(1), Vec3(3, 1, 0.2), Vec3(-1, 1.2, 0.8)}) {
    const Vec3 at(dice.point(0.2), 0);
    const Affine transform = Affine::placing(at, {dice.point(180), 20}, scale);
    const Framebuffer expected = marched(field, transform);
    REQUIRE(test::coveredArea(expected) > 10);
    const World world{
        .nodes = {parallelCamera({0, 0, 4}, fieldSpan), sunTowards(-toSun), {Group{Join::group, {node}}, transform}},
        .samples = 1,
        .shadows = false};
    test::onEachSimd([&] { CHECK(test::shareDiffering(traceOf(world, fieldView), expected, 2) < 0.004); });
  }
}

/// As seen from `from`, in square units.
double silhouetteArea(const Node& node, Vec3 from) {
  return test::coveredArea(traceOf({{parallelCamera(from, 4), node}}, {160, 160})) / (40 * 40);
}

}  // namespace

TEST_CASE("every solid has the outline and normals of its formula, however it is turned, stretched or mirrored") {
  SUBCASE("sphere") {
    checkAgainst([](Point p) { return glm::length(p) - 1.2; }, {Sphere{1.2}});
  }
  SUBCASE("box") {
    checkAgainst([](Point p) { return boxField(p, {1, 0.5, 0.75}); }, {Cuboid{{2, 1, 1.5}}});
  }
  SUBCASE("rounded box") {
    checkAgainst([](Point p) { return glm::length(glm::max(glm::abs(p) - Point(0.7, 0.2, 0.45), 0.0)) - 0.3; },
                 {RoundedBox{{2, 1, 1.5}, 0.3}});
  }
  SUBCASE("rounded box with sharp edges") {
    checkAgainst([](Point p) { return boxField(p, {1, 0.5, 0.75}); }, {RoundedBox{{2, 1, 1.5}, 0}});
  }
  SUBCASE("cylinder") {
    checkAgainst([](Point p) { return std::max(fromAxis(p) - 0.8, std::abs(p.y) - 1.1); }, {Cylinder{0.8, 2.2}});
  }
  SUBCASE("cone") {
    checkAgainst([](Point p) { return std::max((fromAxis(p) - (1 - p.y) / 2) / 1.2, -1 - p.y); }, {Cone{1, 2}});
  }
  SUBCASE("capsule") {
    checkAgainst([](Point p) { return std::hypot(fromAxis(p), std::max(std::abs(p.y) - 0.6, 0.0)) - 0.7; },
                 {Capsule{0.7, 2.6}});
  }
  SUBCASE("torus") {
    checkAgainst([](Point p) { return torusField(p, 1, 0.3); }, {Torus{1, 0.3}});
  }
  SUBCASE("torus with no hole") {
    checkAgainst([](Point p) { return torusField(p, 0.5, 0.7); }, {Torus{0.5, 0.7}});
  }
  SUBCASE("mesh") {
    const auto model = std::make_shared<Model>(meshOf(Cuboid{{2, 1, 1.5}}, 3));
    checkAgainst([](Point p) { return boxField(p, {1, 0.5, 0.75}); }, {Figure{model}});
  }
  SUBCASE("extruded circle") {
    checkAgainst([](Point p) { return std::max(std::hypot(p.x, p.y) - 1.1, std::abs(p.z) - 0.4); },
                 {Extruder().extrude(circlePath(1.1), 0.8)});
  }
  SUBCASE("blob") {
    Blob blob{{{{-0.6, 0, 0}, 0.6}, {{0.6, 0, 0}, 0.5}, {{0, 0.8, 0.2}, 0.3}}, 0.4};
    SUBCASE("of three balls") {}
    SUBCASE("of enough balls for a hierarchy") {
      blob.blend = 0.1;
      for (int ball = 0; ball < 40; ++ball)
        blob.balls.push_back({{std::cos(ball * 0.15), std::sin(ball * 0.15), 0.02 * ball - 0.4}, 0.2});
    }
    const auto field = [&](Point p) {
      const double reach = 1.571 * blob.blend;
      double sum = 0;
      for (const auto& [center, radius] : blob.balls)
        sum += std::pow(std::max(reach + radius - glm::distance(p, Point(center)), 0.0), 4);
      return (reach - std::pow(sum, 0.25)) / 2;
    };
    checkAgainst(field, {blob});
  }
  SUBCASE("nested solids") {
    const auto field = [](Point p) {
      const double cutter = std::min(torusField(p, 1, 0.4), std::max(fromAxis(p) - 0.4, -(glm::length(p) - 0.6)));
      return std::max({boxField(p, Point(1)), glm::length(p) - 1.35, -cutter, p.y - 0.8});
    };
    const Node rod = joined(Join::difference, {{Cylinder{0.4, 4}}, {Sphere{0.6}}});
    const Node block = joined(Join::intersection, {{Cuboid{Vec3(2)}}, {Sphere{1.35}}, moved(Plane{}, {0, 0.8, 0})});
    checkAgainst(field, joined(Join::difference, {block, joined(Join::merger, {{Torus{1, 0.4}}, rod})}));
  }
}

TEST_CASE("silhouettes have their exact areas") {
  const auto about = [](double area) { return doctest::Approx(area).epsilon(0.004).scale(0); };
  const Vec3 above(0, 5, 0);
  const Vec3 front(0, 0, 5);
  const double heart = 180 * pi / 256 * 1.5 * 1.5;
  CHECK(silhouetteArea({Disc{1.5, 0.5}}, above) == about(2 * pi));
  CHECK(silhouetteArea({Disc{1.5, 0.5}}, {0, 3, 4}) == about(2 * pi * 0.6));
  CHECK(silhouetteArea({Cylinder{1, 2, true}}, above) == about(pi));
  CHECK(silhouetteArea({Cylinder{1, 2, false}}, above) == 0);
  CHECK(silhouetteArea({RoundedBox{{3, 2, 2}, 0.5}}, front) == about(5 + pi / 4));
  CHECK(silhouetteArea({RoundedBox{Vec3(2), 9}}, {1, 2, 4}) == about(pi));
  CHECK(silhouetteArea({Capsule{1, 3}}, front) == about(pi + 2));
  CHECK(silhouetteArea({Capsule{1, 3}}, above) == about(pi));
  CHECK(silhouetteArea({Cone{1, 3}}, front) == about(3));
  CHECK(silhouetteArea({Cone{1, 3}}, above) == about(pi));
  CHECK(silhouetteArea({Torus{1.2, 0.4}}, above) == about(4 * pi * 1.2 * 0.4));
  CHECK(silhouetteArea({Blob{{{Vec3(0), 1.5}}, 1}}, front) == about(pi * 1.5 * 1.5));
  CHECK(silhouetteArea({Extruder().extrude(heartPath(Vec2(1.5)))}, front) == about(heart));
  CHECK(silhouetteArea({Extruder().extrude(heartPath(Vec2(1.5)), 0.5)}, above) == about(3 * 0.5));
  CHECK(silhouetteArea({roundedHeart(Vec2(1.5))}, front) == about(heart));
  CHECK(silhouetteArea(joined(Join::difference, {{Disc{1.5}}, {Sphere{0.5}}}), above) == about(2 * pi));
}

TEST_CASE("a blob stands a quarter of its blend off two balls, where it is as near to one as to the other") {
  const Node blob = made(Blob{{{{-1, 0, 0}, 1}, {{1, 0, 0}, 1}}, 0.4}, glowing(colors::white));
  const float waist = std::sqrt(1.1F * 1.1F - 1);
  CHECK(looksLike(seenAlong({0, waist - 0.03, 5}, {0, waist - 0.03, 0}, {{blob}}), 1));
  CHECK(looksLike(seenAlong({0, waist + 0.01, 5}, {0, waist + 0.01, 0}, {{blob}}), 0));
}

TEST_CASE("a clear blob of many balls that do not touch looks like as many spheres, shadows and all") {
  const Material glass{.color = colors::red, .transmit = Vec3(0.7), .ior = 1.2};
  test::Dice dice(5);
  Blob blob{{}, 0.02};
  std::vector<Node> spheres;
  for (int ball = 0; ball < 216; ++ball) {
    const Vec3 center = 0.5F * Vec3(ball % 6, ball / 6 % 6, ball / 36) + Vec3(dice.point(0.05), 0) - 1.25F;
    blob.balls.push_back({center, dice.between(0.05, 0.15)});
    spheres.push_back(moved(Sphere{blob.balls.back().radius}, center));
  }
  const auto pictureOf = [&](Node balls) {
    balls.material = std::make_shared<Material>(glass);
    const Node floor = moved(Plane{}, {0, -1.5, 0});
    return traceOf({.nodes = {{Camera{.at{2, 3, 5}}}, {Light{.at{0.1, 0.5, 0}}}, floor, balls}, .samples = 1},
                   {48, 48});
  };
  test::onEachSimd(
      [&] { CHECK(test::shareDiffering(pictureOf({blob}), pictureOf(joined(Join::group, spheres)), 3) < 0.02); });
}

TEST_CASE("no ray slips between triangles, and one through an edge or a vertex crosses once") {
  // Every pixel's centre lies on an edge of the grid, and a quarter of them on a vertex.
  Mesh grid;
  for (std::uint32_t y = 0; y <= 16; ++y) {
    for (std::uint32_t x = 0; x <= 16; ++x) {
      grid.positions.emplace_back(float(x) - 8.25F, 0, float(y) - 8.25F);
      const std::uint32_t at = y * 17 + x;
      if (x < 16 && y < 16)
        grid.triangles.insert(grid.triangles.end(), {{at, at + 1, at + 18}, {at, at + 18, at + 17}});
    }
  }
  const Node veil =
      made(Figure{std::make_shared<Model>(grid)}, {.transmit = Vec3(0.5)}, Affine::translation({0, 2, 0}));
  test::onEachSimd([&] {
    CHECK(test::coveredArea(traceOf({.nodes = {parallelCamera({0, 5, 0}, 12), veil}, .samples = 1}, {24, 24})) ==
          24 * 24);
    const Node floor = made(Plane{}, {.ambient = 0, .diffuse = 1});
    const Framebuffer shaded = traceOf(
        {.nodes = {parallelCamera({0, 1, 0}, 12), sunTowards({0, -1, 0}), veil, floor}, .samples = 1}, {24, 24});
    CHECK(looksLike(meanLight(shaded, shaded.bounds()), 0.5));
  });
}

TEST_CASE("a flat shape that is squashed flat looks as it did, pattern and all") {
  const Material chequered{.color = Texture({Checker{colors::red, colors::white, 0.4}})};
  const Node camera = parallelCamera({2, 3, 4}, 4);
  for (const auto& entry : {std::pair<Shape, Vec3>{Disc{1.5}, {1, 0, 1}},
                            {Plane{}, {1, 0, 1}},
                            {Cuboid{{0, 2, 2}}, {0, 1, 1}},
                            {Extruder().extrude(heartPath(Vec2(1))), {1, 1, 0}}}) {
    const auto pictureAt = [&](Vec3 scale) {
      const Node node = made(entry.first, chequered, Affine::placing(Vec3(0.1), {10, 20, 30}, scale));
      return traceOf({{camera, sunTowards({-1, -1, -1}), node}}, {32, 32});
    };
    CAPTURE(entry.first.index());
    REQUIRE(test::coveredArea(pictureAt(Vec3(1))) > 50);
    CHECK(test::shareDiffering(pictureAt(entry.second), pictureAt(Vec3(1)), 2) == 0);
  }

  // Squashed at a slant, a disc is the ellipse of its shadow.
  const Node tilted{Group{Join::group, {{Disc{1.5}, Affine::rotation({60, 0, 0})}}}, Affine::scaling({1, 0, 1})};
  CHECK(silhouetteArea(tilted, {0, 5, 0}) == doctest::Approx(pi * 1.5 * 1.5 / 2).epsilon(0.004));
}

TEST_CASE("a ray finds its way through hundreds of a solid's crossings") {
  // Overlapping balls bore a shaft down to z = −30, and two slots cross the block beyond it.
  Node shaft{Group{}};
  for (int ball = 0; ball <= 300; ++ball) {
    std::get<Group>(shaft.content).children.push_back(moved(Sphere{0.2}, {0, 0, float(ball) / -10 + 0.2F}));
  }
  const Node block = joined(Join::intersection, {moved(Cuboid{{2, 2, 40}}, {0, 0, -20}), {Sphere{38}}});
  Node bored = joined(Join::difference,
                      {block, shaft, moved(Cuboid{{3, 3, 1}}, {0, 0, -33}), moved(Cuboid{{3, 3, 1}}, {0, 0, -35})});
  test::onEachSimd([&] {
    bored.material = std::make_shared<Material>(glowing(colors::white));
    const Node fog{Fog{.color = colors::black, .distance = 35}};
    CHECK(looksLike(seenAlong({0, 0, 5}, Vec3(0), {{bored, fog}}), std::exp(-1)));

    // The light crosses six surfaces on its way down the shaft.
    bored.material = std::make_shared<Material>(Material{.transmit = Vec3(0.9)});
    const Node wall = made(Cuboid{}, {.ambient = 0, .diffuse = 1}, Affine::translation({0, 0, -45}));
    CHECK(looksLike(seenAlong({0, 0, -42}, {0, 0, -45}, {{bored, wall, sunTowards({0, 0, -1})}}), std::pow(0.9, 6)));
    bored.transform = Affine::translation({0, 0, -40}) * Affine::rotation({0, 180, 0});
    CHECK(looksLike(seenAlong({0, 0, -42}, {0, 0, -45}, {{bored, wall, sunTowards({0, 0, -1})}}), std::pow(0.9, 6)));
    bored.transform = {};
  });
}

TEST_CASE("shapes with no size draw nothing and harm nothing") {
  const World alone{{{Sphere{}}, sunTowards({0, 0, -1})}};
  World crowded = alone;
  crowded.nodes.insert(crowded.nodes.end(), {{Sphere{0}},
                                             {Cone{1, 0}},
                                             {Torus{2, 0}},
                                             {Disc{1, 2}},
                                             {Blob{}},
                                             {Figure{}},
                                             {Sphere{3}, Affine::scaling({1, 0, 1})},
                                             joined(Join::intersection, {}),
                                             joined(Join::difference, {{Sphere{0}}, {Sphere{2}}}),
                                             joined(Join::difference, {{Group{}}, {Sphere{2}}}),
                                             joined(Join::intersection, {{Sphere{2}}, {Group{}}}),
                                             {Extruder().extrude(Path(), 1)},
                                             {Figure{std::make_shared<Model>(Mesh{})}}});
  CHECK(traceOf(crowded, {32, 32}) == traceOf(alone, {32, 32}));
}

}  // namespace heartloop::world
