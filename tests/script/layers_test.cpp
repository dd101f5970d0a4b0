#include <doctest/doctest.h>
#include <heartloop/formats/picture_file.h>

#include "support/pixels.h"
#include "support/process.h"
#include "support/scenes.h"

using namespace heartloop;
using namespace heartloop::test;

namespace {

doctest::Approx squareUnits(double area) { return doctest::Approx(area * 100 * 100).epsilon(0.006); }

double areaOfLayers(const std::string& layers) { return coveredArea(drawLayers(layers)); }

bool lookAlike(const std::string& first, const std::string& second) {
  const Framebuffer picture = drawLayers(first);
  return coveredArea(picture) > 0 && shareDiffering(picture, drawLayers(second), 2) == 0;
}

}  // namespace

TEST_CASE("each shape of a scene covers the area that geometry gives it") {
  CHECK(areaOfLayers("circle {}") == squareUnits(pi));
  CHECK(areaOfLayers("heart { size = 0.8 }") == squareUnits(180 * pi / 256 * 0.64));
  CHECK(areaOfLayers("heart { size = { 0.8, 0.4 } }") == squareUnits(180 * pi / 256 * 0.32));
  CHECK(areaOfLayers("rect { size = { 1.5, 1 }, corner = 0.25 }") == squareUnits(1.5 - (4 - pi) / 16));
  CHECK(areaOfLayers("polygon { { 0, 0 }, { { 1, 0 }, { 0, 0.5 } } }") == squareUnits(0.25));
  CHECK(areaOfLayers("path 'M 0 0 h 0.5 v 0.5 H 0 Z'") == squareUnits(0.25));
  CHECK(areaOfLayers("curve { function(u) return math.cos(2 * math.pi * u), math.sin(2 * math.pi * u) / 2 end }") ==
        squareUnits(pi / 2));
  CHECK(areaOfLayers("line { from = { -0.5, 0 }, to = { 0.5, 0 }, width = 0.2 }") == squareUnits(0.2 + pi / 100));
  CHECK(areaOfLayers("circle { radius = 0.5, stroke = 'red', width = 0.2 }") == squareUnits(pi * 0.2));
  CHECK(areaOfLayers("circle { radius = 0.5, fill = 'blue', stroke = 'red', width = 0.2 }") == squareUnits(pi * 0.36));
}

TEST_CASE("a curve is followed through wiggles of any frequency") {
  for (const int waves : {48, 96, 192}) {
    // The area inside r = 0.7 + 0.2 sin(na) is π (0.7² + 0.2² / 2).
    CHECK(coveredArea(drawLayers("curve { function(u) local a = 2 * math.pi * u; local r = 0.7 + 0.2 * math.sin(" +
                                     std::to_string(waves) + " * a); return r * math.cos(a), r * math.sin(a) end }",
                                 {600, 600})) == squareUnits(9 * pi * 0.51));
  }
}

TEST_CASE("paths and curves are stroked open, and polygons closed") {
  const std::string ink = ", stroke = 'red', width = 0.1 }";
  CHECK(drawLayers("path { 'M 0 0 L 0.8 0 L 0.8 0.8'" + ink).row(60)[140] == 0);
  CHECK(drawLayers("polygon { { 0, 0 }, { 0.8, 0 }, { 0.8, 0.8 }" + ink).row(60)[140] == 0xffff0000);
  CHECK(drawLayers("curve { function(u) return u, 4 * u * (1 - u) end" + ink).row(100)[150] == 0);
}

TEST_CASE("a line with no width is one pixel wide at any scale") {
  CHECK(coveredArea(drawLayers("line { from = { -0.25, -0.1 }, to = { 0.25, 0.1 }, scale = 2 }")) == 101);
}

TEST_CASE("the origin is the centre, y is up, and a node is scaled, turned and then moved") {
  CHECK(inkBounds(drawLayers("rect { size = { 1, 0.5 }, at = { 0.5, 0.25 } }", {400, 200})) == Rect{200, 50, 300, 100});
  CHECK(lookAlike("polygon { { 0, 0 }, { 1, 0 }, { 0, 1 }, scale = { 0.6, 0.2 }, rotate = 90, at = { 0.1, 0 } }",
                  "polygon { { 0.1, 0 }, { 0.1, 0.6 }, { -0.1, 0 } }"));
  CHECK(lookAlike("group { scale = 0.5, rotate = 90, rect { size = { 1, 0.5 }, at = { 1, 0 } } }",
                  "rect { size = { 0.25, 0.5 }, at = { 0, 0.5 } }"));
}

TEST_CASE("children are drawn in order, through lists, nil and false") {
  const Framebuffer frame = drawLayers(
      "nil, rect { fill = 'red' }, false, { nil, { rect { size = 0.5, fill = 'lime' } }, "
      "[1e15] = rect { size = 0.2, fill = 'blue' } }");
  CHECK(frame.row(100)[100] == 0xff0000ff);
  CHECK(frame.row(100)[120] == 0xff00ff00);
  CHECK(frame.row(100)[140] == 0xffff0000);
}

TEST_CASE("one table can make two nodes, and a node can be changed after it is made") {
  CHECK(
      frameOf("local spec = { fill = 'red' }; local all = scene { rect(spec), heart(spec) }; all.background = 'blue'; "
              "table.insert(all, circle { radius = 0.1 }); return all") ==
      frameOf("return scene { background = 'blue', rect { fill = 'red' }, heart { fill = 'red' }, circle { radius = "
              "0.1 } }"));
}

TEST_CASE("trim starts at the top of a circle, runs clockwise and wraps") {
  const std::string ring = "circle { radius = 0.5, stroke = 'white', width = 0.09, trim = ";
  CHECK(inkBounds(drawLayers(ring + "{ 0, 0.25 } }")) == Rect{95, 45, 155, 105});
  CHECK(inkBounds(drawLayers(ring + "{ 0.75, 1.25 } }")) == Rect{45, 45, 155, 105});
  CHECK(areaOfLayers(ring + "{ 0.3, 0.3 } }") == 0);
}

TEST_CASE("gradients lie in the shape's own space") {
  const Framebuffer linear = drawLayers(
      "rect { size = 2, rotate = 90, fill = linear { from = { -0.5, 0 }, to = { 0.5, 0 }, 'red', { 'lime', 'blue' } } "
      "}");
  CHECK(linear.row(190)[7] == 0xffff0000);
  CHECK(pixelDistance(linear.row(100)[7], 0xff00ff00) < 6);
  CHECK(linear.row(10)[7] == 0xff0000ff);
  const Framebuffer radial =
      drawLayers("rect { size = 4, scale = 0.5, fill = radial { center = { 1, 0 }, radius = 1, 'black', 'white' } }");
  CHECK(pixelDistance(radial.row(100)[125], 0xff7d7d7d) < 3);
}

TEST_CASE("opacity fades a node as one picture") {
  CHECK(lookAlike("heart { fill = 'red', opacity = 0.5 }", "group { opacity = 0.5, heart { fill = 'red' } }"));
  CHECK(
      pixelDistance(drawLayers("group { opacity = 0.5, rect { fill = 'red' }, rect { fill = 'blue' } }").row(100)[100],
                    0x80000080) <= 1);
  CHECK(pixelDistance(drawLayers("rect { fill = 'red', stroke = 'blue', width = 0.2, opacity = 0.5 }").row(100)[145],
                      0x80000080) <= 1);
}

TEST_CASE("a clip is in the node's own space, and may be a shape that is also drawn") {
  CHECK(lookAlike("rect { size = 9, scale = 0.5, at = { 0.2, 0 }, clip = circle { at = { 0, 0.4 }, fill = 'red' } }",
                  "circle { radius = 0.5, at = { 0.2, 0.2 } }"));
  CHECK(areaOfLayers("rect { size = 2, clip = text { 'O', size = 1 } }") ==
        doctest::Approx(areaOfLayers("text { 'O', size = 1 }")).epsilon(0.01));
}

TEST_CASE("hue turns colours as CSS does, and glow spreads by half its radius") {
  CHECK(pixelDistance(drawLayers("rect { fill = 'red', hue = 180 }").row(100)[100], 0xff006d6d) <= 1);
  // One deviation beyond a long straight edge, a Gaussian leaves 15.9%.
  const Framebuffer glowing = drawLayers("rect { size = { 2, 9 }, scale = 0.5, glow = 0.42 }");
  CHECK((glowing.row(100)[160] >> 24) == doctest::Approx(0.159 * 255).epsilon(0.1));
}

TEST_CASE("an image is found beside its scene, upright, by its longer side or covering a box") {
  const ScratchFolder folder;
  Framebuffer flag({40, 20});
  flag.clear(Color::hex(0x0000ff));
  flag.view({0, 0, 40, 10}).clear(colors::red);
  savePng(flag, folder / "flag.png");
  const auto draw = [&](const std::string& layer) {
    return renderFrame(loadScene(folder.write("a.lua", "return scene { background = 'transparent', " + layer + " }")),
                       0, {200, 200});
  };
  const Framebuffer whole = draw("image { file = 'flag.png', size = 1 }");
  CHECK(inkBounds(whole) == Rect{50, 75, 150, 125});
  CHECK(whole.row(80)[100] == 0xffff0000);
  CHECK(whole.row(120)[100] == 0xff0000ff);
  CHECK(inkBounds(draw("image { 'flag.png', size = { 1, 1 } }")) == Rect{50, 50, 150, 150});
  CHECK(draw("circle { radius = 0.4, fill = image 'flag.png' }").row(70)[100] == 0xffff0000);
}
