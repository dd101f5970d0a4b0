/// The z-buffer beside the tracer.
#include <fmt/core.h>

#include "raster/rasters.h"

namespace heartloop::test {
namespace {

TEST_CASE("with Phong shading, every shape and light looks as the tracer draws it") {
  onEachSimd([] { CHECK(shareUnlikeTracer(stillLifeInView, {320, 240}) < 0.005); });
  for (const char* setting : {
           "camera { at = { 3, 6, 10 }, projection = 'parallel', span = 8 }, ",
           "camera { at = { 0, 12, 0 } }, ",
           "camera { at = { 0, 0.3, 4 }, look_at = { 0, 1, 0 }, fov = 110 }, ",
           "camera { at = { 0, 4, 10 } }, fog { color = 'pink', start = 5, distance = 9 }, ",
           "camera { at = { 0, 4, 10 } }, light { at = { 3, 5, 6 }, radius = 1, power = 0.4 }, sky = 'lime', ",
           "camera { at = { 0, 4, 10 } }, shadows = false, ",
       }) {
    CAPTURE(setting);
    CHECK(shareUnlikeTracer(std::string(setting) + stillLife, {320, 240}) < 0.01);
  }
}

TEST_CASE("a rasterised scene looks the same at any scale") {
  const Framebuffer plain = byRaster(stillLifeInView);
  for (const double scale : {0.001, 1000.0}) {
    CHECK(shareDiffering(byRaster(fmt::format("group {{ scale = {}, {} }}", scale, stillLifeInView)), plain, 8) <
          0.003);
  }
}

TEST_CASE("shapes of one kind but different proportions are rasterised as they are traced") {
  CHECK(
      shareUnlikeTracer("sun { direction = { 1, -2, -1 } }, rounded_box { at = { -1, 0, 0 }, rotate = { 20, 30, 0 } }, "
                        "rounded_box { corner = 0.4, at = { 0.7, 0, 0 }, rotate = { 20, 30, 0 } }") < 0.003);
  CHECK(shareUnlikeTracer("sun { direction = { 1, -2, -1 } }, capsule { at = { -1, 0, 0 } }, capsule { radius = 0.8, "
                          "height = 2.5, at = { 0.7, 0, 0 } }") < 0.01);
}

TEST_CASE("a rasterised torus holds up from 10,000 radii away") {
  CHECK(shareUnlikeTracer(
            "camera { at = { 0, 6000, 8000 }, fov = 0.016 }, sun { direction = { 1, -2, -1 } }, torus {}") < 0.01);
}

TEST_CASE("the z-buffer sees the inside of what holds the eye") {
  for (const char* room : {"sphere { radius = 9 }", "box { size = 14 }", "cylinder { radius = 7, height = 5 }"}) {
    CAPTURE(room);
    const std::string scene = std::string("camera { fov = 80 }, light { at = { 1, 2, 2 } }, cone {}, ") + room;
    CHECK(coveredArea(byRaster(scene)) == 200 * 200);
    CHECK(shareUnlikeTracer(scene) < 0.01);
  }
}

TEST_CASE("a rasterised plane is right from any side, and from within itself") {
  for (const char* eye : {"0, 0, 5", "0, 1e-4, 5", "5, 1, 0", "1, -2, 4", "0, 900, 1"}) {
    for (const char* projection : {"perspective", "parallel"}) {
      const std::string scene = fmt::format(
          "camera {{ at = {{ {} }}, projection = '{}' }}, light {{ at = {{ 2, 3, 1 }} }}, plane {{}}, sphere {{}}", eye,
          projection);
      CAPTURE(scene);
      CHECK(shareUnlikeTracer(scene) < 0.005);
    }
  }
}

TEST_CASE("the default mesh looks round at any size") {
  for (const int side : {24, 200, 1200}) {
    const double area =
        coveredArea(byRaster("camera { projection = 'parallel', span = 2 }, sphere {}", {side, side}, 4));
    CHECK(std::abs(std::sqrt(area / pi) - side / 2.0) < 0.3);
  }
}

TEST_CASE("segments give a polygon, and a shadow to match") {
  const std::string view = "camera { projection = 'parallel', at = { 0, 5, 0 } }, ";
  CHECK(coveredArea(byRaster(view + "cylinder { segments = 6 }")) ==
        doctest::Approx(2500 * 1.5 * std::sqrt(3)).epsilon(0.01));
  CHECK(coveredArea(byRaster(view + "cylinder { caps = false }")) == 0);
  const auto heartArea = [](int segments) {
    return coveredArea(byRaster(fmt::format("{}heart {{ rounded = true, segments = {} }}", frontView, segments)));
  };
  CHECK(heartArea(200) == doctest::Approx(2500 * 180 * pi / 256).epsilon(0.005));
  CHECK(heartArea(8) < 0.95 * heartArea(200));

  // The disc is behind the camera, and the floor is black in its shadow.
  const Framebuffer floor = byRaster(view +
                                     "sun {}, plane { material = { ambient = 0, diffuse = 1 } },"
                                     "disc { segments = 4, at = { 0, 9, 0 } }");
  Framebuffer lit(floor.size());
  lit.clear(colors::white);
  CHECK(shareDiffering(floor, lit, 8) * 16 == doctest::Approx(2).epsilon(0.02));
}

TEST_CASE("a sphere of 8 segments does not blotch itself with shadow") {
  for (const char* shading : {"phong", "gouraud", "flat"}) {
    for (const char* light : {"light { at = { -6, 3, 2 } }", "sun { direction = { -1, 2, -1 } }"}) {
      const std::string scene = fmt::format(
          "shading = '{}', {}, sphere {{ segments = 8, radius = 1.5, rotate = {{ 20, 10, 0 }} }}", shading, light);
      CAPTURE(scene);
      CHECK(shareDiffering(byRaster(scene), byRaster("shadows = false, " + scene), 2) < 0.0005);
    }
  }
}

constexpr std::array beyondTriangles{
    "difference { box { size = 1.5 }, sphere {} }",
    "blob { sphere { radius = 0.6 }, sphere { radius = 0.6, at = { 1, 0, 0 } } }",
    "sphere { material = { reflect = 0.8 } }",
    "sphere { material = { transmit = 0.9, ior = 1.5 } }",
    "sphere { material = { transmit = 0.5, reflect = 0.4 } }",
    "sphere { radius = 3000, at = { 0, -3000.5, 0 } }",
};
constexpr const char* checkeredFloor =
    "camera { at = { 1, 2, 5 } }, light { at = { 3, 5, 4 } }, sky = 'skyblue', "
    "plane { at = { 0, -1.1, 0 }, material = checker { 'white', 'teal' } }, ";

TEST_CASE("what triangles cannot draw goes to the tracer") {
  std::vector<std::string> nodes(beyondTriangles.begin(), beyondTriangles.end());
  nodes.insert(nodes.end(), {"camera { projection = 'fisheye', fov = 180 }", "camera { bulge = { strength = 1 } }"});
  for (const std::string& node : nodes) {
    CAPTURE(node);
    CHECK(byRaster(checkeredFloor + node, {80, 60}, 4) == byTracer(checkeredFloor + node, {80, 60}, 4));
  }
}

TEST_CASE("rays and triangles share a picture where some node needs the z-buffer") {
  // An unlit box looks the same in the tracer, and it cuts through the other node.
  const std::string box = "box { size = { 3, 0.2, 0.2 }, shading = 'flat', material = flat('red') }, ";
  for (const char* node : beyondTriangles) {
    CAPTURE(node);
    CHECK(shareUnlikeTracer(checkeredFloor + box + node) < 0.02);
    const std::string beside = checkeredFloor + std::string(node);
    const std::string wire = ", box { at = { 0.9, 1.5, 4 }, size = 0.2, style = 'wireframe', material = flat('red') }";
    const double wired = shareDiffering(byRaster(beside + wire), byTracer(beside), 8);
    CHECK(wired > 0.005);
    CHECK(wired < 0.05);
  }
}

TEST_CASE("millions of triangles go to the tracer, or are refused if only the z-buffer has their look") {
  Mesh heap{.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, .triangles = std::vector(10'000, Mesh::Triangle{0, 1, 2})};
  world::World crowd{.nodes = std::vector(2001, meshNode(std::move(heap), {})), .shading = world::Shading::flat};
  CHECK(errorFrom([&] { rasterOf(crowd, {1, 1}); }) == "the z-buffer draws at most 20000000 triangles at once");
  crowd.shading = world::Shading::phong;
  crowd.samples = 1;
  crowd.nodes.push_back({world::Sphere{}, world::Affine::translation({0, 0, 2})});
  CHECK(coveredArea(rasterOf(crowd, {1, 1})) == 1);
}

}  // namespace
}  // namespace heartloop::test
