/// Shadings, styles and veils.
#include <fmt/core.h>

#include <set>

#include "raster/rasters.h"

namespace heartloop::test {
namespace {

std::size_t colorCount(const Framebuffer& frame) {
  std::set<Pixel> colors;
  for (int y = 0; y < frame.height(); ++y) colors.insert(frame.row(y).begin(), frame.row(y).end());
  return colors.size();
}

/// How many separate stretches of row `y` satisfy `isLine`.
int linesAcross(const Framebuffer& frame, int y, bool (*isLine)(Pixel)) {
  int count = 0;
  for (int x = 1; x < frame.width(); ++x) count += int(isLine(frame.row(y)[x]) && !isLine(frame.row(y)[x - 1]));
  return count;
}

TEST_CASE("Gouraud shading blends the vertices' light, correctly in perspective") {
  // A floor runs from z = 3 to −9 under a sun. Its normals make the near edge get all the light, and the far one 0.2.
  const Vec3 leaning(std::sqrt(0.96F), 0.2F, 0);
  Mesh floor{.positions = {{-3, -1, 3}, {3, -1, 3}, {3, -1, -9}, {-3, -1, -9}},
             .triangles = {{0, 1, 2}, {0, 2, 3}},
             .normals = {{0, 1, 0}, {0, 1, 0}, leaning, leaning}};
  for (int variant = 0; variant < 8; ++variant) {
    CAPTURE(variant);
    if (variant == 4) floor.triangles = {{0, 2, 1}, {0, 3, 2}};
    world::World world{.samples = 1, .shadows = variant % 2 == 0, .shading = world::Shading::gouraud};
    const auto mirror = world::Affine::scaling({variant / 2 % 2 == 0 ? 1 : -1, 1, 1});
    world.nodes = {{world::Camera{.fov = 90}},
                   {world::Light{.kind = world::Light::Kind::sun}},
                   meshNode(floor, {.ambient = 0, .diffuse = 1}, mirror)};
    const Framebuffer frame = rasterOf(std::move(world), {200, 200});
    for (const int y : {109, 115, 130, 148}) {
      const float z = 5 - 100 / (float(y) - 99.5F);
      CHECK(pixelDistance(frame.row(y)[100], pixelOfLight(Vec3(0.2F + 0.8F * (z + 9) / 12))) <= 1);
    }
  }
}

TEST_CASE("Gouraud shading misses a highlight between vertices, and nears Phong shading on a fine mesh") {
  const std::string wall =
      "light { at = { 0, 0, 3 } }, box { size = { 3, 3, 1 }, material = { color = 'black', specular = 1 } }";
  CHECK(byRaster(wall).row(100)[100] == toPixel(colors::white));
  CHECK(pixelDistance(byRaster("shading = 'gouraud', " + wall).row(100)[100], toPixel(colors::black)) <= 1);

  const std::string fine =
      "segments = 128, camera { at = { 0, 3, 6 } }, light { at = { -4, 6, 3 }, color = 'gold' }, sun { power = 0.4 },"
      "spot { at = { 3, 1, 5 }, umbra = 4, penumbra = 14, color = 'blue' }, plane { at = { 0, -1, 0 } },"
      "sphere { material = { color = checker { 'red', 'white' }, specular = 0.5, shininess = 9 } },"
      "torus { radius = 1.6, material = { color = 'teal', model = 'cook-torrance', roughness = 0.6 } },"
      "torus { radius = 0.7, at = { 0, 1.2, 0 }, material = { transmit = 0.4 } },";
  for (const char* setting : {"", "shadows = false, ", "fog { distance = 9 }, "}) {
    CAPTURE(setting);
    const Framebuffer blended = byRaster("shading = 'gouraud', " + fine + setting);
    CHECK(shareDiffering(blended, byRaster(fine + setting), 8) < 0.01);
  }
}

TEST_CASE("a mesh without normals keeps each face's material under Gouraud shading") {
  const Mesh square{.positions = {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}},
                    .triangles = {{0, 1, 2}, {0, 2, 3}},
                    .materials = {0, 1}};
  const std::vector<world::Material> greys{{.ambient = 0, .diffuse = 0.25F}, {.ambient = 0.25F, .diffuse = 0.5F}};
  world::World world{.samples = 1, .shading = world::Shading::gouraud};
  world.nodes = {{world::Light{.kind = world::Light::Kind::sun, .direction = {0, 0, -1}}},
                 {world::Figure{std::make_shared<world::Model>(square, greys)}}};
  const Framebuffer frame = rasterOf(std::move(world), {100, 100});
  CHECK(pixelDistance(frame.row(60)[60], pixelOfLight(Vec3(0.25F))) <= 1);
  CHECK(pixelDistance(frame.row(40)[40], pixelOfLight(Vec3(0.75F))) <= 1);
}

TEST_CASE("flat shading gives each face one colour, under a near light too") {
  const std::string scene = "camera { at = { 3, 3, 4 } }, light { at = { 2, 3, 1.5 } }, box { size = 1.5 }";
  CHECK(colorCount(byRaster("shading = 'flat', " + scene)) == 4);
  CHECK(colorCount(byRaster(scene)) > 50);
}

TEST_CASE("veils blend each channel from front to back, in any order and through each other") {
  // The two cross at x = 0, where the nearer becomes the farther.
  std::array<std::string, 3> nodes{
      "rect { size = { 3, 3 }, rotate = { 0, 30, 0 }, material = flat('red', { 0.5, 0.25, 1 }) },",
      "rect { size = { 3, 3 }, rotate = { 0, -30, 0 }, material = flat('lime', { 0.2, 0.6, 0.5 }) },",
      "rect { size = { 3, 3 }, at = { 0, 0, -2 }, material = flat('blue') },"};
  std::ranges::sort(nodes);
  do {
    const Framebuffer frame = byRaster(frontView + nodes[0] + nodes[1] + nodes[2]);
    CHECK(pixelDistance(frame.row(100)[60], pixelOfLight({0.5F, 0.25F * 0.4F, 0.5F})) <= 1);
    CHECK(pixelDistance(frame.row(100)[140], pixelOfLight({0.2F * 0.5F, 0.4F, 0.5F})) <= 1);
  } while (std::ranges::next_permutation(nodes).found);
}

TEST_CASE("what lies exactly in a plane, and a veil that lies exactly on a face, show without noise") {
  const auto lyingOn = [](const char* base, const char* material, double height) {
    return byRaster(
        fmt::format("camera {{ at = {{ 2, 3, 5 }} }}, group {{ {}, material = flat('white') }},"
                    "disc {{ at = {{ 0, {}, 0 }}, material = {} }}",
                    base, height, material));
  };
  for (const auto& [base, material] : {std::pair{"plane {}", "flat('red')"},
                                       {"plane {}", "flat('red', 0.5)"},
                                       {"box { size = 4, at = { 0, -2, 0 } }", "flat('red', 0.5)"}}) {
    CHECK(shareDiffering(lyingOn(base, material, 0), lyingOn(base, material, 0.001), 0) < 0.001);
  }
}

TEST_CASE("forty veils all count") {
  const Framebuffer frame = byRaster(std::string(frontView) + R"(sky = 'white', (function()
    local stack = {}
    for i = 1, 40 do stack[i] = rect { at = { 0, 0, -(i * 7 % 40) }, material = flat('black', 0.97) } end
    return stack
  end)())");
  CHECK(pixelDistance(frame.row(100)[100], pixelOfLight(Vec3(std::pow(0.97F, 40.0F)))) <= 1);
}

TEST_CASE("a wireframe shows every edge but no diagonal, and the mixed style hides the far ones") {
  // Turned, a box has four upright edges, of which the outer two are its outline.
  const auto box = [](const char* style) {
    return byRaster(fmt::format("{}box {{ size = 2, rotate = {{ 0, 30, 0 }}, material = flat('white'), style = '{}' }}",
                                frontView, style));
  };
  const auto isDrawn = [](Pixel pixel) { return pixel != 0; };
  const auto isBare = [](Pixel pixel) { return pixel == toPixel(colors::white); };
  for (const int y : {70, 100, 125}) {
    CHECK(linesAcross(box("wireframe"), y, isDrawn) == 4);
    CHECK(linesAcross(box("mixed"), y, isDrawn) == 1);
    CHECK(linesAcross(box("mixed"), y, isBare) == 2);
    CHECK(linesAcross(box("shaded"), y, isBare) == 1);
  }
}

TEST_CASE("lines are a pixel wide, with or without anti-aliasing") {
  for (const int samples : {1, 4}) {
    const Framebuffer ring =
        byRaster(frontView + std::string("disc { rotate = { 90, 0, 0 }, style = 'wireframe' }"), {200, 200}, samples);
    CHECK(coveredArea(ring) == doctest::Approx(2 * pi * 50).epsilon(0.05));
  }
}

TEST_CASE("a solid hides the wireframe behind it, which casts no shadow") {
  const std::string scene = frontView + std::string("sun { direction = { 0, 0, -1 } }, box { size = { 3, 3, 0.1 } }, ");
  CHECK(byRaster(scene + "sphere { at = { 0, 0, -2 }, style = 'wireframe' }") == byRaster(scene));
  const double covered = shareDiffering(
      byRaster(scene + "box { at = { 0, 0, 2 }, style = 'wireframe', material = 'red' }"), byRaster(scene), 0);
  CHECK(covered * 200 * 200 == doctest::Approx(4 * 50).epsilon(0.05));
}

TEST_CASE("a wireframe plane is a grid, and lines are clipped at the eye") {
  const Framebuffer grid = byRaster(
      "camera { projection = 'parallel', at = { 0.5, 5, 0.5 }, look_at = { 0.5, 0, 0.5 } }, plane { style = "
      "'wireframe' }");
  CHECK(linesAcross(grid, 100, [](Pixel pixel) { return pixel != 0; }) == 4);
  const Framebuffer tunnel = byRaster("box { size = { 1, 1, 40 }, style = 'wireframe' }");
  CHECK(inkBounds(tunnel) == Rect{0, 0, 200, 200});
  CHECK(coveredArea(tunnel) < 700);
}

TEST_CASE("spikey's styles and shadings all differ, and its loop has no seam") {
  const auto source = std::ranges::find(builtinScenes(), "spikey", &BuiltinScene::name)->source;
  std::vector<Framebuffer> frames;
  for (const auto& [name, value] : {std::pair{"style", "shaded"},
                                    {"style", "wireframe"},
                                    {"style", "mixed"},
                                    {"shading", "phong"},
                                    {"shading", "flat"}}) {
    Framebuffer frame = frameOf(source, {160, 120}, 0, {.parameters = {{name, value}}});
    for (const Framebuffer& other : frames) CHECK(shareDiffering(frame, other, 2) > 0.005);
    frames.push_back(std::move(frame));
  }
  CHECK(shareDiffering(frameOf(source, {160, 120}, 0.99999), frames[0], 16) < 0.005);
}

}  // namespace
}  // namespace heartloop::test
