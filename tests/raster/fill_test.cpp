#include <fmt/core.h>

#include "raster/rasters.h"

namespace heartloop::test {
namespace {

using world::Affine;
using world::Camera;
using world::Projection;

/// A sheet from −1 to 1 in x and y, cut into `cells` squared uneven quadrilaterals and those at random into triangles
/// of either winding. Its vertices are multiples of `grain`.
Mesh patchwork(Dice& dice, int cells, float grain) {
  Mesh mesh;
  for (int row = 0; row <= cells; ++row) {
    for (int column = 0; column <= cells; ++column) {
      const Vec2 place = (Vec2(column, row) + dice.point(0.15F)) * (2.0F / float(cells)) - 1.0F;
      mesh.positions.emplace_back(glm::round(place / grain) * grain, 0);
    }
  }
  const auto add = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    mesh.triangles.push_back(dice.below(2) == 0 ? Mesh::Triangle{a, b, c} : Mesh::Triangle{a, c, b});
  };
  for (int row = 0; row < cells; ++row) {
    for (int column = 0; column < cells; ++column) {
      const auto first = std::uint32_t(row * (cells + 1) + column);
      std::array round{first, first + 1, first + cells + 2, first + cells + 1};
      std::rotate(std::begin(round), std::begin(round) + dice.below(2), std::end(round));
      add(round[0], round[1], round[2]);
      add(round[0], round[2], round[3]);
    }
  }
  return mesh;
}

/// The sheet halves the light of a white sky, so a pixel that it misses or covers twice stands out.
int pixelsNotCoveredOnce(Mesh sheet, const Affine& place, const Camera& camera, Size size, int samples = 1) {
  world::World world{.sky = colors::white, .samples = samples};
  world.nodes = {{camera}, meshNode(std::move(sheet), {.color = colors::black, .transmit = Vec3(0.5F)}, place)};
  Framebuffer once(size);
  once.clear({toSrgb(0.5F), toSrgb(0.5F), toSrgb(0.5F)});
  return int(std::lround(shareDiffering(rasterOf(std::move(world), size), once, 1) * double(size.area())));
}

TEST_CASE("random meshes cover each pixel exactly once") {
  Dice dice(5);
  onEachSimd([&] {
    for (int round = 0; round < 12; ++round) {
      CAPTURE(round);
      const int cells = 4 + dice.below(36);
      const Size size{128 + dice.below(20), 128};
      // With a grain of half a pixel, many vertices and edges pass exactly through the pixels' centres.
      const Camera parallel{.projection = Projection::parallel, .span = 1};
      CHECK(pixelsNotCoveredOnce(patchwork(dice, cells, 1 / 256.0F), {}, parallel, size) == 0);

      const Affine tilted = Affine::placing(Vec3(0), Vec3(dice.point(25), dice.between(0, 360)), Vec3(6));
      CHECK(pixelsNotCoveredOnce(patchwork(dice, cells, 1e-6F), tilted, {}, size, 1 + round % 2) == 0);
    }
  });
}

TEST_CASE("so do meshes that reach behind the eye, and far to each side") {
  Dice dice(6);
  for (int round = 0; round < 40; ++round) {
    CAPTURE(round);
    const Camera camera{.at = Vec3(dice.point(1), 1), .lookAt = Vec3(dice.point(0.1F), 0), .fov = 30};
    const Affine wide = Affine::placing(Vec3(0), {0, 0, dice.between(0, 360)}, Vec3(dice.between(30, 3000)));
    CHECK(pixelsNotCoveredOnce(patchwork(dice, 2 + dice.below(9), 1e-6F), wide, camera, {100, 80}) == 0);
  }
}

TEST_CASE("a square whose sides pass through pixel centres owns those on its top and its left") {
  const Framebuffer frame =
      byRaster("camera { projection = 'parallel', span = 16 }, box { size = 4, at = { 0.5, -0.5, 0 } }", {16, 16});
  CHECK(inkBounds(frame) == Rect{6, 6, 10, 10});
  CHECK(coveredArea(frame) == 16);
}

TEST_CASE("a triangle across the near plane is clipped where rays start") {
  for (const char* projection : {"perspective", "parallel"}) {
    CAPTURE(projection);
    const std::string scene =
        fmt::format("camera {{ at = {{ 0, 1, 2 }}, projection = '{}', fov = 90 }}, ", projection) +
        "polygon { { -2, -6 }, { 3, -1 }, { 0, 4 }, rotate = { -90, 0, 0 }, "
        "material = flat(checker { 'red', 'blue', size = 1.7 }) }";
    CHECK(coveredArea(byRaster(scene)) > 5000);
    CHECK(shareUnlikeTracer(scene) < 0.001);
  }
}

TEST_CASE("the widest picture has no crack") {
  Dice dice(7);
  const Camera camera{.projection = Projection::parallel, .span = 1e-4F};
  CHECK(pixelsNotCoveredOnce(patchwork(dice, 3, 1e-6F), Affine::rotation({0, 0, 1}), camera, {Size::maxSide, 2}, 4) ==
        0);
}

TEST_CASE("a turned outline has no pinholes where its faces join") {
  for (const int turn : {7, 19, 33, 58}) {
    // The plate is one outline, which a hole beside each of many heights cuts into pieces of all widths.
    std::string outline = "M -9 -3 L 9 -3 L 9 3 L -9 3 Z";
    for (int hole = 0; hole < 60; ++hole) {
      outline += fmt::format(" M {0} {1} l 0 0.03 l 0.3 0 l 0 -0.03 Z", 4 + hole % 7 * 0.5, -2.9 + hole * 0.093);
    }
    const std::string plate = fmt::format("path {{ '{}', fill = 'white', rotate = {} }}", outline, turn);
    CHECK(coveredArea(byRaster(frontView + plate, {400, 400})) == 400 * 400);
  }
}

TEST_CASE("anti-aliasing is the picture at twice the size, shrunk with a Bartlett filter") {
  // The facets are fixed, and there is no texture to filter. Shadows and a veil must come through it too.
  const std::string scene =
      "segments = 7, camera { at = { 0, 4, 7 } }, light { at = { -4, 6, 3 } }, disc { radius = 2.4, at = { 0, -1, 0 } "
      "},"
      "sphere { material = 'tomato' }, torus { radius = 1.5, material = { transmit = { 0.2, 0.5, 0.7 } } }";
  const Size size{131, 97};
  const Framebuffer large = byRaster(scene, {2 * size.width, 2 * size.height});
  Framebuffer expected(size);
  const std::array tent{0.125F, 0.375F, 0.375F, 0.125F};
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      Vec3 light(0);
      float alpha = 0;
      for (int tap = 0; tap < 16; ++tap) {
        const int row = std::clamp(2 * y - 1 + tap / 4, 0, large.height() - 1);
        const Pixel sample = large.row(row)[std::clamp(2 * x - 1 + tap % 4, 0, large.width() - 1)];
        light += tent[tap / 4] * tent[tap % 4] * world::linearLightOf(sample);
        alpha += tent[tap / 4] * tent[tap % 4] * float(sample != 0);
      }
      light /= std::max(alpha, 1e-6F);
      expected.row(y)[x] = toPixel(Color{toSrgb(light.r), toSrgb(light.g), toSrgb(light.b), alpha});
    }
  }
  onEachSimd([&] { CHECK(shareDiffering(byRaster(scene, size, 4), expected, 2) < 0.002); });
}

TEST_CASE("anti-aliasing loses no line of a pattern that is thinner than a sample") {
  // Every 20.1 pixels a border crosses the picture, a tenth of a pixel wide.
  const std::string wall =
      std::string(frontView) +
      "plane { rotate = { 90, 0, 0 }, material = flat(tiles { 'black', 'black', size = 0.2, gap = 0.002 }) }";
  onEachSimd([&] {
    const Framebuffer frame = byRaster(wall, {200, 200}, 4);
    for (int line = -4; line <= 4; ++line) {
      const int at = int(100 + 20.1 * line);
      CHECK((frame.row(110)[at] & 255) > 40);
      CHECK((frame.row(at)[110] & 255) > 40);
    }
  });
}

TEST_CASE("the z-buffer's bytes do not depend on the number of threads") {
  for (const char* look : {"shading = 'gouraud', ", "style = 'wireframe', "}) {
    Framebuffer one;
    withThreads(1, [&] { one = byRaster(look + stillLifeInView, {160, 120}, 4); });
    withThreads(3, [&] { CHECK(byRaster(look + stillLifeInView, {160, 120}, 4) == one); });
  }
}

TEST_CASE("what a cache carries from other frames changes no picture") {
  using namespace world;
  const auto worldOf = [](int index) {
    const Node ring{Torus{1, 0.1F * float(1 + index % 3)}, Affine::rotation({40 * index, 0, 0})};
    return World{.nodes = {ring, {Light{.at{2, 3, 4}}}}, .shading = index % 2 == 0 ? Shading::gouraud : Shading::flat};
  };
  const RasterCache cache;
  std::array<Framebuffer, 8> frames;
  parallelFor(int(frames.size()), [&](int index) {
    frames[index] = Framebuffer({90 - 10 * index, 40});
    rasterized(worldOf(index), cache)->render(frames[index], {});
  });
  for (int index = 0; index < int(frames.size()); ++index)
    CHECK(frames[index] == rasterOf(worldOf(index), frames[index].size()));
}

TEST_CASE("the z-buffer draws the smallest pictures, and stops when asked") {
  world::World world{.nodes = {{world::Sphere{4}}}};
  for (const Size size : {Size{1, 1}, Size{1, 63}, Size{65, 1}}) {
    CHECK(coveredArea(rasterOf(world, size)) > 0.99);
  }
  std::stop_source source;
  source.request_stop();
  Framebuffer frame({50, 50});
  CHECK_THROWS_AS(world::rasterized(world)->render(frame, {source.get_token()}), Cancelled);
}

}  // namespace
}  // namespace heartloop::test
