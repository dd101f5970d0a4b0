/// Whole pictures: cameras, anti-aliasing, and the scenes that trip other tracers.
#include <heartloop/script/scene.h>

#include <list>

#include "support/povray.h"
#include "trace/film.h"
#include "trace/tracing.h"

namespace heartloop::world {
namespace {

/// Some of everything, in soft light.
World stillLife() {
  const Material glass{.specular = 1, .transmit = Vec3(0.8), .ior = 1.4};
  return {{{Camera{{1, 4, 9}, {0, 0.7, 0}}},
           {Light{.at{-4, 7, 5}, .reach = 20, .radius = 0.5}},
           {Fog{.distance = 60}},
           made(Plane{}, {.color = Texture({Checker{colors::white, colors::red}}), .reflect = 0.2, .blur = 0.05}),
           made(Sphere{0.8}, glass, Affine::translation({0, 0.8, 2})),
           moved(Torus{}, {-2.5, 0.25, 1}),
           moved(Cone{}, {3, 1, 0}),
           moved(roundedHeart(Vec2(1)), {1, 1.1, -1}),
           moved(Blob{{{{0, 0, 0}, 0.5}, {{0.6, 0.3, 0}, 0.3}}, 0.3}, {2, 0.5, 2.5}),
           {Group{Join::difference, {{Cuboid{Vec3(1.6)}}, {Sphere{}}}}, Affine::translation({-1.7, 0.8, -1})}}};
}

/// How far right of the centre, in pixels, `camera` shows a dot that is `degrees` to its right.
double placeOfDot(Camera camera, double degrees) {
  camera.at = Vec3(0);
  camera.lookAt = {0, 0, -1};
  const Vec3 at(10 * std::sin(radians(degrees)), 0, -10 * std::cos(radians(degrees)));
  const Rect ink = test::inkBounds(traceOf({{{camera}, moved(Sphere{0.2}, at)}}, {240, 160}));
  return (ink.left + ink.right) / 2.0 - 120;
}

}  // namespace

TEST_CASE("pictures agree with POV-Ray's") {
  constexpr Size size{160, 90};
  std::list<std::pair<std::string, test::PovRay>> references;
  for (const char* name : {"spheres", "primitives", "csg", "lights", "glass", "solids"}) {
    const std::string scene = fmt::format("bench/scenes/{}.lua", name);
    references.emplace_back(std::piecewise_construct, std::tuple(scene), std::tuple(scene, size));
  }
  for (auto& reference : references) {
    CAPTURE(reference.first);
    const Framebuffer expected = reference.second.wait().picture;
    const Animation animation = loadScene(reference.first, {.samples = 1});
    test::onEachSimd([&] { CHECK(test::shareDiffering(renderFrame(animation, 0, size), expected, 3) < 0.003); });
  }
}

TEST_CASE("each lens puts a point where its formula says") {
  const auto near = [](double place, double expected) { return std::abs(place - expected) <= 0.75; };
  CHECK(near(placeOfDot({.fov = 60}, 25), 80 * std::tan(radians(25)) / std::tan(radians(30))));
  CHECK(near(placeOfDot({.projection = Projection::parallel, .span = 16}, 30), 50));
  CHECK(near(placeOfDot({.projection = Projection::fisheye, .fov = 180}, 45), 40));
  CHECK(near(placeOfDot({.projection = Projection::fisheye, .fov = 180}, 112.5), 100));
  CHECK(near(placeOfDot({.fov = 90, .bulge = {0.8, 1}}, 2), 2 * 80 * std::tan(radians(2))));
  CHECK(near(placeOfDot({.fov = 90, .bulge = {0.8, 1}}, 45), 80));
}

TEST_CASE("a scene that is scaled with its camera gives the same picture") {
  const Framebuffer expected = traceOf(stillLife(), {96, 64});
  for (const float scale : {0.001F, 1000.0F}) {
    const World scaled{{{Group{Join::group, stillLife().nodes}, Affine::scaling(Vec3(scale))}}};
    CHECK(test::shareDiffering(traceOf(scaled, {96, 64}), expected, 3) < 0.004);
  }
}

TEST_CASE("shapes seen from 10,000 radii through a narrow lens have no speckles") {
  const Vec3 way = glm::normalize(Vec3(1, 3, 4));
  const Node hollow = joined(Join::difference, {{Sphere{}}, moved(Cuboid{}, {0, 0.5, 0.5})});
  int index = 0;
  for (const Node& node :
       std::vector<Node>{{Torus{}}, {Torus{1, 0.05}}, {Cone{}}, hollow, {Blob{{{}}}}, {roundedHeart(Vec2(1))}}) {
    ++index;
    CAPTURE(index);
    const Node light = sunTowards(-way + Vec3(0.1, 0, 0));
    const Node lens{Camera{.at = way * 1e4F, .fov = float(3e-4 / radians(1))}};
    const Framebuffer expected =
        traceOf({.nodes = {parallelCamera(way * 5.0F, 3), light, node}, .samples = 1}, {96, 96});
    CHECK(test::shareDiffering(traceOf({.nodes = {lens, light, node}, .samples = 1}, {96, 96}), expected, 24) < 0.004);
  }
}

TEST_CASE("a cutter whose face lies exactly in the face that it cuts leaves a clean opening") {
  for (const Vec3 turn : {Vec3(0), Vec3(17, 33, -8)}) {
    const auto cutBy = [&](float length) {
      const Node rod{Cylinder{0.4, length}, Affine::placing({0.45, 0, 0}, {90, 0, 0})};
      const Node slot = moved(Cuboid{{0.6, 1, length}}, {-0.5, 0, 0});
      const Node wall{Group{Join::difference, {{Cuboid{{2, 2, 0.6}}}, rod, slot}},
                      Affine::placing({0.1, 0.2, 0.3}, turn)};
      return traceOf(
          {.nodes = {{Camera{{1, 1, 4}}}, {Light{.at{-2, 3, 6}}}, wall, moved(Plane{}, {0, -1.5, 0})}, .samples = 1},
          {96, 96});
    };
    test::onEachSimd([&] { CHECK(test::shareDiffering(cutBy(0.6), cutBy(0.9), 1) < 0.0005); });
  }
}

TEST_CASE("a sheet that lies on a floor shows, and glass that stands on one has no speckles") {
  const Affine tilt = Affine::placing({0.3, 0.1, 0}, {7, 20, 3});
  const auto raisedBy = [&](float height) {
    const Node rug = made(Disc{}, {colors::red}, Affine::translation({-1, height, 0}));
    const Node glass = made(Cuboid{}, {.transmit = Vec3(0.9), .ior = 1.1}, Affine::translation({1, 0.5 - height, 0}));
    const Node floor{Group{Join::group, {{Plane{}}, rug, glass}}, tilt};
    return traceOf({.nodes = {{Camera{{1, 3, 5}}}, {Light{.at{-2, 5, 3}}}, floor}, .samples = 1}, {96, 96});
  };
  test::onEachSimd([&] { CHECK(test::shareDiffering(raisedBy(0), raisedBy(1e-4), 2) < 0.001); });
}

TEST_CASE("a camera may look straight down, at itself, or from inside an object") {
  const Node north = moved(Sphere{0.3}, {0, 0, -1});
  const Rect fromAbove = test::inkBounds(traceOf({{{Camera{{0, 5, 0}}}, north}}, {32, 32}));
  CHECK((!fromAbove.empty() && fromAbove.bottom < 16));
  CHECK(test::coveredArea(traceOf({{{Camera{Vec3(0)}}, north}}, {32, 32})) > 100);

  // The inner wall of a merger is not there, so the light reaches the far end of the room.
  const Node room = joined(Join::merger, {{Sphere{2}}, moved(Sphere{2}, {0, 0, -3})});
  for (const Node& around : std::vector<Node>{room, {Cuboid{Vec3(9)}}, {Blob{{{Vec3(0), 3}}}}, {Torus{1, 3}}}) {
    CHECK(looksLike(seenAlong(Vec3(0), {0, 0, -1}, {{around, {Light{.at{0, 0, 1}}}}}), 0.9));
  }
}

TEST_CASE("anti-aliasing comes close to hundreds of samples, averaged in linear light") {
  const auto draw = [](int samples, int scale) {
    const Node ball = made(Sphere{0.9}, glowing(colors::white));
    const Node bar = made(Cuboid{{3, 0.5, 0.1}}, glowing(colors::red), Affine::placing({0, 0, 1}, {0, 0, 8}));
    return traceOf(
        {.nodes = {parallelCamera({0, 0, 5}, 2), ball, bar, made(Cuboid{{9, 9, 0.1}}, glowing(colors::black))},
         .samples = samples},
        {32 * scale, 32 * scale});
  };
  const Framebuffer fine = draw(1, 16);
  const auto errorOf = [&](int samples) {
    const Framebuffer frame = draw(samples, 1);
    double sum = 0;
    for (int y = 0; y < 32; ++y) {
      for (int x = 0; x < 32; ++x) {
        const Vec3 off = linearLightOf(frame.row(y)[x]) - meanLight(fine, {16 * x, 16 * y, 16 * x + 16, 16 * y + 16});
        sum += glm::dot(off, off);
      }
    }
    return std::sqrt(sum);
  };
  CHECK(errorOf(World::defaultSamples) < errorOf(1) / 3.5);
  CHECK(errorOf(64) < errorOf(World::defaultSamples) / 1.5);
}

TEST_CASE("a black shape has a smooth edge against nothing, however many objects come before it") {
  const auto after = [](int others) {
    World world{.nodes = std::vector(others, moved(Sphere{0.1}, {9, 0, 0}))};
    world.nodes.push_back(made(Sphere{0.9}, glowing(colors::black)));
    world.nodes.push_back(parallelCamera({0, 0, 5}, 2));
    return traceOf(std::move(world), {16, 16});
  };
  const Framebuffer alone = after(0);
  const auto isPartlyCovered = [](Pixel pixel) { return pixel >> 24 > 0 && pixel >> 24 < 255; };
  REQUIRE(std::ranges::any_of(alone.row(3), isPartlyCovered));
  for (const int others : {127, 128, 255, 256, 511}) {
    CAPTURE(others);
    CHECK(after(others) == alone);
  }
}

TEST_CASE("what stands still keeps its pixels while something else moves") {
  const auto withBallAt = [](float x) {
    World world = stillLife();
    Node ball = moved(Sphere{0.2}, {x, 3.1, 0});
    ball.shadows = false;
    world.nodes.push_back(ball);
    return traceOf(world, {128, 96});
  };
  Framebuffer before = withBallAt(-3.6);
  Framebuffer after = withBallAt(-3.4);
  CHECK_FALSE(before == after);
  CHECK(test::shareDiffering(before.view({40, 0, 128, 96}), after.view({40, 0, 128, 96}), 0) < 0.001);
}

TEST_CASE("the bytes depend on neither the threads nor the hierarchy") {
  World world = stillLife();
  test::Dice dice(3);
  for (const int count : {15, 100, 5000}) {
    CAPTURE(count);
    for (int ball = 0; ball < count; ++ball)
      world.nodes.push_back(moved(Sphere{0.03}, {dice.point(4), dice.between(-3, 3)}));
    const Size size{67, 35};
    Framebuffer alone;
    withThreads(1, [&] { alone = traceOf(world, size); });
    withThreads(3, [&] { CHECK(traceOf(world, size) == alone); });
    if (count > 1000) continue;
    const Stage stage(world);
    Framebuffer unsearched(size);
    traceInto(unsearched, Scenery(stage, false));
    CHECK(test::shareDiffering(unsearched, alone, 1) < 0.001);
  }
}

TEST_CASE("the soft shadows that are ruled out without rays are not there") {
  test::Dice dice(9);
  for (const int count : {8, 60}) {
    CAPTURE(count);
    World world{.nodes = {{Camera{{0, 6, 9}}},
                          {Plane{}},
                          {Light{.at{-3, 5, 2}, .radius = 1}},
                          {Light{.kind = Light::Kind::sun, .direction{-1, -1, 0}, .power = 0.4, .radius = 0.1}}},
                .samples = 1};
    const Node heart{roundedHeart(Vec2(1))};
    const Node lump = moved(Sphere{0.6}, {0.3, 0.4, 0.2});
    const std::array<Node, 8> nodes{
        {{Sphere{}},
         {Cuboid{}},
         {Torus{}},
         heart,
         joined(Join::difference, {heart, lump}),
         joined(Join::difference, {joined(Join::merger, {{Cuboid{}}, lump}), {Cylinder{0.3}}}),
         joined(Join::intersection, {{Cuboid{}}, {Plane{}}, {Sphere{0.7}}}),
         {Cylinder{0.5, 1, false}}}};
    for (int index = 0; index < count; ++index) {
      const Vec3 at(dice.between(-4, 4), dice.between(0, 2), dice.between(-3, 3));
      const Vec3 scale = Vec3(1, dice.between(0.3, 1), 1) * (3 / std::sqrt(float(count)));
      world.nodes.push_back({nodes[index % nodes.size()].content, Affine::placing(at, {dice.point(180), 0}, scale)});
    }
    // Without bounds to search, nothing is ruled out.
    const Stage stage(world);
    Framebuffer thorough({72, 48});
    test::onEachSimd([&] {
      traceInto(thorough, Scenery(stage, false));
      CHECK(test::shareDiffering(traceOf(world, thorough.size()), thorough, 1) < 0.001);
    });
  }
}

TEST_CASE("tracing stops when asked, and refuses nesting past the limit") {
  const std::stop_source source;
  source.request_stop();
  Framebuffer frame({64, 64});
  CHECK_THROWS_AS(traced(stillLife())->render(frame, {source.get_token()}), Cancelled);

  Node nest{Sphere{}};
  const auto wrap = [&] {
    Node outer = joined(Join::difference, {moved(Sphere{0.1}, {0, 0, 1})});
    auto& children = std::get<Group>(outer.content).children;
    children.insert(children.begin(), std::move(nest));
    nest = std::move(outer);
  };
  for (int depth = 1; depth < Stage::maxNesting; ++depth) wrap();
  CHECK(test::coveredArea(traceOf({{nest}}, {8, 8})) > 10);
  wrap();
  CHECK_THROWS_WITH_AS(traceOf({{nest}}, {8, 8}), "groups nest more than 256 deep", Error);
}

}  // namespace heartloop::world
