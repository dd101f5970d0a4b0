#include <doctest/doctest.h>
#include <heartloop/formats/picture_file.h>

#include "script/worlds.h"
#include "support/process.h"

namespace heartloop::test {
namespace {

using doctest::Approx;
using doctest::Contains;

constexpr Pixel pureRed = 0xffff0000;
constexpr Pixel pureBlue = 0xff0000ff;

/// The linear light in the red of the pixel at the middle of a world.
double middleLight(const std::string& nodes) { return toLinear(toColor(pixelAt(drawWorld(nodes), {0, 0})).r); }

TEST_CASE("each 3D node covers the area that its fields give it") {
  const double heart = 180 * pi / 256;
  const std::pair<const char*, double> areas[] = {
      {"sphere {}", pi},
      {"sphere { radius = 0.5, scale = { 3, 1, 0.2 } }", 0.75 * pi},
      {"box { size = { 3, 2, 1 }, rotate = { 0, 90, 0 } }", 2},
      {"box { size = { 3, 2, 1 }, rotate = { 90, 90, 0 } }", 2},
      {"box { size = 2, at = { 2, 0, 0 }, scale = 1.5 }", 4.5},
      {"cylinder { radius = 0.5, height = 3 }", 3},
      {"cone {}", 2},
      {"capsule { height = 3 }", 2 + pi / 4},
      {"rounded_box { size = { 3, 2, 2 }, corner = 1 }", 2 + pi},
      {"heart { scale = { 1, 1, 0 } }", heart},
      {"torus { tube = 0.5, rotate = { 90, 0, 0 } }", 2 * pi},
      {"disc { radius = 1.5, hole = 1, rotate = { 90, 0, 0 } }", 1.25 * pi},
      {"plane { rotate = { 90, 0, 0 } }", 16},
      {"blob { blend = 0.1, sphere { at = { -1, 0, 0 }, radius = 0.7 }, group { at = { 1, 0, 0 }, scale = 0.7, sphere "
       "{} } }",
       0.98 * pi},
      {"group { { box {}, false }, nil, { { box { at = { 1, 0, 0 } } } } }", 2},
      {"union { box { size = 2 }, box { size = 2, at = { 1, 1, 0 } } }", 7},
      {"intersection { box { size = 2 }, box { size = 2, at = { 1, 1, 0 } } }", 1},
      {"difference { box { size = 2 }, box { size = 2, at = { 1, 1, 0 } } }", 3},
      {"box {}, difference { text '', sphere {} }, difference { group {}, sphere {} }", 1},
      {"box {}, intersection { sphere {}, group { false } }", 1},
      {"circle { width = 0.5, trim = { from = 0.75, to = 1.25 } }", pi / 2 + pi / 16},
      {"heart {}", heart},
      {"heart { rounded = true, size = { 1.5, 1 } }", 1.5 * heart},
      {"heart { rounded = true, depth = 0.5, scale = 1.5 }", 2.25 * heart},
      {"rect { size = { 1, 2 }, depth = 1.5, rotate = { 0, 90, 0 } }", 3},
      {"circle { width = 0.5 }", pi},
      {"line { from = { -1, 0 }, to = { 1, 0 }, width = 1 }", 2 + pi / 4}};
  for (const auto& expected : areas) {
    CAPTURE(expected.first);
    CHECK(areaShown(expected.first) == Approx(expected.second).epsilon(0.015));
  }
}

TEST_CASE("text in a world has the outline that it has in 2D, and `around` faces it outwards") {
  const Animation flat =
      sceneFromSource("return scene { background = 'transparent', text { 'Lo', size = 1 } }", "flat");
  const Framebuffer solid = drawWorld("text { 'Lo', size = 2, depth = 1, material = flat 'white' }");
  CHECK(shareDiffering(solid, renderFrame(flat, 0, {80, 80}), 128) < 0.002);

  const Rect side = inkBounds(drawWorld("text { 'I', size = 1, depth = 0.2, around = 1.5, rotate = { 0, 90, 0 } }"));
  CHECK(std::abs(side.left - 68) <= 1);
  CHECK(std::abs(side.right - 72) <= 1);
}

TEST_CASE("a colour emoji stands in a world in its own shape and colours") {
  const Framebuffer frame = drawWorld("sun { direction = { 0, 0, -1 } }, text { '🔵', size = 2, depth = 0.3 }");
  const Rect bounds = inkBounds(frame);
  CHECK(coveredArea(frame) == Approx(pi / 4 * double(bounds.size().area())).epsilon(0.1));
  CHECK(toColor(pixelAt(frame, {0, 0})).b > toColor(pixelAt(frame, {0, 0})).r + 0.3);

  // A heart's picture lies the same way up as its outline, so its lobes are red.
  const Framebuffer heart = drawWorld("sun { direction = { 0, 0, -1 } }, text { '❤️', size = 3 }");
  CHECK(toColor(pixelAt(heart, {1.1, 1.1})).r > 0.7);
}

TEST_CASE("`measure` gives the size of a shape as it is placed") {
  CHECK(areaShown("box { size = { measure(rect { size = { 3, 1 }, depth = 2, rotate = { 0, 90, 0 } }) } }") ==
        Approx(2).epsilon(0.01));
  CHECK_THROWS_WITH(drawWorld("measure(plane {})"), Contains("test.lua:2: measure: expected text"));
}

TEST_CASE("lights and materials from Lua give the light that the shading formula does") {
  const std::string wall = "box { size = { 4, 4, 2 }, at = { 0, 0, -1 }, material = ";
  const std::string matte = wall + "{ ambient = 0, diffuse = 1 } }, ";
  const std::pair<std::string, double> lights[] = {
      {wall + "'white' }", 0.1},
      {wall + "{ 1, 1, 1 } }, light { at = { 0, 0, 4 }, power = 0.5 }", 0.5},
      {matte + "light { at = { 0, 0, 4 }, reach = 2 }", 0.2},
      {matte + "group { at = { 0, 0, 1 }, light { at = { 0, 0, 1 }, reach = 2 } }", 0.5},
      {matte + "sun { direction = { 0, -4, -3 } }", 0.6},
      {matte + "spot { at = { 0, 0, 4 }, umbra = 5, penumbra = 10 }", 1},
      {matte + "spot { at = { 0, 0, 4 }, look_at = { 1, 0, 0 }, umbra = 5, penumbra = 10 }", 0},
      {matte + "sun { direction = { 0, -4, -3 } }, sphere { at = { 0, 4, 3 } }", 0},
      {matte + "sun { direction = { 0, -4, -3 } }, sphere { at = { 0, 4, 3 }, shadows = false }", 0.6},
      {matte + "sun { direction = { 0, -4, -3 } }, sphere { at = { 0, 4, 3 } }, shadows = false", 0.6},
      {wall + "{ ambient = 0, diffuse = 0, specular = 0.3 } }, sun { direction = { 0, 0, -1 } }", 0.3},
      {wall + "{ ambient = 0, reflect = 0.4 } }, sky = 'white'", 0.4},
      {wall + "{ ambient = 0, reflect = 0.4 } }, sky = 'white', bounces = 0", 0},
      {wall + "{ ambient = 0, transmit = { 0.5, 1, 1 } } }, sky = 'white'", 0.25},
      {wall + "flat 'white' }, fog { color = 'black', start = 3, distance = 2 }", std::exp(-1)}};
  for (const auto& expected : lights) {
    CAPTURE(expected.first);
    CHECK(std::abs(middleLight(expected.first) - expected.second) < 0.01);
  }
}

TEST_CASE("materials are handed down, and hundreds of them are not confused") {
  const Framebuffer handed = drawWorld(
      "material = flat 'red', sphere { at = { -1, 0, 0 } }, group { material = flat 'blue', sphere { at = { 1, 0, 0 } "
      "} }");
  CHECK(pixelAt(handed, {-1, 0}) == pureRed);
  CHECK(pixelAt(handed, {1, 0}) == pureBlue);

  const Framebuffer grid = drawWorld(R"((function()
      local boxes = {}
      for i = 0, 399 do
        local at = { i % 20 / 5 - 1.9, 1.9 - i // 20 / 5, 0 }
        boxes[i + 1] = box { size = 0.2, at = at, material = flat(rgb(i % 20 / 51, i // 20 / 51, 0)) }
      end
      return boxes
    end)())");
  int wrong = 0;
  for (int i = 0; i < 400; ++i) {
    wrong += int(grid.row(i / 20 * 4 + 2)[i % 20 * 4 + 2] != (0xff000000 | i % 20 * 5 << 16 | i / 20 * 5 << 8));
  }
  CHECK(wrong == 0);
}

TEST_CASE("textures take their colours in order or by name") {
  const auto wallOf = [](const std::string& texture) {
    return drawWorld("rect { size = 4, material = flat(" + texture + ") }");
  };
  const Framebuffer checker = wallOf("checker { 'red', 'blue', size = 0.5 }");
  CHECK(pixelAt(checker, {0.25, 0.25}) == pureRed);
  CHECK(pixelAt(checker, {0.75, 0.25}) == pureBlue);
  CHECK(checker == wallOf("checker { a = 'red', b = 'blue', size = 0.5 }"));

  const Framebuffer tiles = wallOf("tiles { 'red', 'blue', 'lime', size = 0.5, gap = 0.4 }");
  CHECK(pixelAt(tiles, {0, 0.5}) == 0xff00ff00);
  CHECK(pixelAt(tiles, {0.45, 0.45}) == pureRed);
  CHECK(pixelAt(tiles, {0.95, 0.45}) == pureBlue);
  CHECK(tiles == wallOf("tiles { 'red', 'blue', border = 'lime', size = 0.5, gap = 0.4 }"));

  const Framebuffer stripes = wallOf("stripes { 'red', 'blue', size = 0.5, across = { 0, 1, 0 } }");
  CHECK(pixelAt(stripes, {0.75, 0.25}) == pureRed);
  CHECK(pixelAt(stripes, {0.75, 0.75}) == pureBlue);

  const Framebuffer drawn =
      wallOf("drawing { size = 64, background = 'red', rect { at = { 0.5, 0.5 }, fill = 'blue' } }");
  CHECK(pixelAt(drawn, {1, 1}) == pureBlue);
  CHECK(pixelAt(drawn, {1, -1}) == pureRed);
}

TEST_CASE("a drawing that a thousand materials share is painted once, and so stays within the limits") {
  const Framebuffer frame = drawWorld(R"((function()
      local label, boxes = drawing { background = 'blue' }, {}
      for i = 1, 1000 do boxes[i] = box { at = { 0, 0, -2 * i }, material = flat(label) } end
      return boxes
    end)())");
  CHECK(pixelAt(frame, {0, 0}) == pureBlue);
}

TEST_CASE("a mesh is found beside its scene, fitted, coloured by its MTL, loaded once, and listed among the sources") {
  const ScratchFolder folder;
  Framebuffer picture({2, 2});
  picture.clear(Color::hex(0x0000ff));
  savePng(picture, folder / "blue.png");
  folder.write("a.mtl", "newmtl red\nKd 1 0 0\nnewmtl pictured\nKd 1 1 1\nmap_Kd blue.png\n");
  const std::string obj = folder.write("a.obj",
                                       "mtllib a.mtl\nv 100 50 7\nv 120 50 7\nv 120 60 7\nv 100 60 7\nvt 0.5 0.5\n"
                                       "usemtl red\nf 1 2 3\nusemtl pictured\nf 1/1 3/1 4/1\n");
  const Animation animation = loadScene(folder.write("a.lua", R"(return scene { background = "transparent", world {
      camera { projection = "parallel" }, sun { direction = { 0, 0, -1 }, power = 1.125 },
      mesh { "a.obj", fit = 2, material = t > 0 and "lime" } } })"));
  std::filesystem::remove(obj);

  const Framebuffer frame = renderFrame(animation, 0, {80, 80});
  CHECK(inkBounds(frame) == Rect{20, 20, 60, 40});
  CHECK(pixelAt(frame, {0.8, 0.2}) == pureRed);
  CHECK(pixelAt(frame, {-0.8, 0.8}) == pureBlue);
  CHECK(pixelAt(renderFrame(animation, 0.5, {80, 80}), {0.8, 0.2}) == 0xff00ff00);
  CHECK(animation.sources() ==
        std::vector<std::filesystem::path>{folder / "a.lua", folder / "a.mtl", obj, folder / "blue.png"});
}

TEST_CASE("a mesh that is not fitted stands where its file says, however far out") {
  const ScratchFolder folder;
  const std::string file = folder.write("far.obj", "v 1000 0 0\nv 1001 0 0\nv 1001 1 0\nv 1000 1 0\nf 1 2 3 4\n");
  CHECK(inkBounds(drawWorld("samples = 1, mesh { '" + file + "', at = { -1000, 0, 0 } }")) == Rect{40, 20, 60, 40});
}

TEST_CASE("a bulge takes its numbers in order or by name") {
  const auto area = [](const std::string& bulge) { return areaShown("sphere {}, camera { bulge = " + bulge + " }"); };
  CHECK(area("{ 0.9, 2 }") == area("{ strength = 2, radius = 0.9 }"));
  CHECK(area("{ 0.9, 2 }") > 1.1 * area("nil"));
}

TEST_CASE("the samples option replaces a world's own") {
  const auto softEdges = [](const Framebuffer& frame) { return coveredArea(frame) != std::round(coveredArea(frame)); };
  CHECK(softEdges(drawWorld("sphere {}")));
  CHECK_FALSE(softEdges(drawWorld("sphere {}, samples = 1")));
  CHECK(drawWorld("sphere {}, samples = 64", {.samples = 1}) == drawWorld("sphere {}, samples = 1"));
}

TEST_CASE("a fault in a world names the file, the line, the field and the nearest name") {
  const std::pair<const char*, const char*> faults[] = {
      {"sphere { radios = 1 }", "test.lua:2: sphere: unknown field 'radios'; did you mean 'radius'?"},
      {"\nsphere { radius = 0/0 }", "test.lua:3: sphere: radius: expected a finite number"},
      {"box { material = { reflekt = 1 } }", "box: material: unknown field 'reflekt'; did you mean 'reflect'?"},
      {"box { material = { color = 'crimsn' } }", "'crimson'"},
      {"box { material = { transmit = 2 } }", "transmit: expected a number from 0 to 1"},
      {"box { material = checker { size = 0 } }", "checker: size: expected a number above 0"},
      {"box { material = sphere {} }", "material: expected a colour, or a texture"},
      {"box { material = drawing { world {} } }", "cannot hold a `world`"},
      {"camera { lookat = { 0, 1, 0 } }", "did you mean 'look_at'?"},
      {"camera { projection = 'paralel' }", "did you mean 'parallel'?"},
      {"camera { fov = 180 }", "fov: expected degrees under 180"},
      {"camera { at = { 0, 0, 0 } }", "are the same point"},
      {"sphere { segments = 2 }", "segments: expected a number from 3 to 1024"},
      {"style = 'wire'", "world: style:"},
      {"bounces = 99", "bounces: expected a number from 0 to 32"},
      {"blob { box {} }", "blob: expected a `sphere`"},
      {"checker {}", "it is a texture"},
      {"world {}", "it cannot stand inside a `world`"},
      {"7", "expected a shape"},
      {"mesh { 'absent.obj' }", "mesh: file: cannot read absent.obj"},
      {"(function() local loop = union {} loop[1] = loop return loop end)()", "test.lua:2: union:"}};
  for (const auto& fault : faults) CHECK_THROWS_WITH_AS(drawWorld(fault.first), Contains(fault.second), Error);
  CHECK_THROWS_WITH(std::ignore = sceneFromSource("return scene { sphere {} }", "a"),
                    Contains("belongs inside a `world`"));
}

}  // namespace
}  // namespace heartloop::test
