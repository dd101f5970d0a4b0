#include <heartloop/core/error.h>

#include "trace/tracing.h"

namespace heartloop::world {
namespace {

constexpr Color green{0, 1, 0};
constexpr Color blue{0, 0, 1};

Vec3 floorColorAt(float x, float z, const Texture& texture, const Affine& transform = {}) {
  return seenAlong({x + 1, 7, z + 2}, {x, 0, z}, {{made(Plane{}, glowing(texture), transform)}});
}

Texture imageOf(const Framebuffer& picture) { return Texture({Image{std::make_shared<Bitmap>(picture)}}); }

/// Red, green, blue and white, in reading order.
Texture quarters() {
  Framebuffer picture({2, 2});
  std::ranges::copy(std::array{toPixel(colors::red), toPixel(green)}, picture.row(0).begin());
  std::ranges::copy(std::array{toPixel(blue), toPixel(colors::white)}, picture.row(1).begin());
  return imageOf(picture);
}

Texture bands() {
  Framebuffer picture({6, 6});
  for (int y = 0; y < 6; ++y) std::ranges::fill(picture.row(y), toPixel(y < 3 ? colors::white : colors::black));
  return imageOf(picture);
}

/// From the darkest to the brightest pixel of some rows, in linear light.
float contrastIn(const Framebuffer& frame, int top, int bottom) {
  Bounds range;
  for (int y = top; y < bottom; ++y) {
    for (const Pixel pixel : frame.row(y)) range.add(linearLightOf(pixel));
  }
  return largest(range.size());
}

}  // namespace

TEST_CASE("a checker lives in its node's space, and a boundary belongs to the upper cell") {
  const Texture checker({Checker{colors::red, blue, 2}});
  CHECK(looksLike(floorColorAt(1, 1, checker), {1, 0, 0}));
  CHECK(looksLike(floorColorAt(-1, 1, checker), {0, 0, 1}));
  CHECK(looksLike(floorColorAt(-1, -1, checker), {1, 0, 0}));
  CHECK(looksLike(floorColorAt(2, 1, checker), {0, 0, 1}));
  CHECK(looksLike(floorColorAt(1, 1, checker, Affine::translation({2, 0, 0})), {0, 0, 1}));
  CHECK(looksLike(floorColorAt(3, 1, checker, Affine::scaling(Vec3(2))), {1, 0, 0}));
  CHECK(looksLike(floorColorAt(1.5, 0.5, Texture({Checker{Texture({Checker{colors::red, green}}), blue, 2}})),
                  {0, 1, 0}));
}

TEST_CASE("stripes are as thick as their size, measured across them") {
  const Texture stripes({Stripes{colors::red, blue, 0.5, {3, 0, -4}}});
  test::Dice dice(5);
  for (int trial = 0; trial < 50; ++trial) {
    const Vec2 at = dice.point(9);
    const bool even = int(std::floor((0.6 * at.x - 0.8 * at.y) / 0.5)) % 2 == 0;
    CHECK(looksLike(floorColorAt(at.x, at.y, stripes), even ? Vec3(1, 0, 0) : Vec3(0, 0, 1)));
  }
  CHECK(looksLike(floorColorAt(0.3, 0.7, Texture({Stripes{colors::red, blue, 1, {0, -1, 0}}})), {1, 0, 0}));
  CHECK_THROWS_AS(Texture({Stripes{.across = Vec3(0)}}), Error);
}

TEST_CASE("tiles come in groups of four inside a border") {
  const Texture tiles({Tiles{colors::red, blue, green, 1, 0.2}});
  for (const float group : {0.0F, -2.2F, 22.0F}) {
    CHECK(looksLike(floorColorAt(group + 0.6F, 0.6, tiles), {1, 0, 0}));
    CHECK(looksLike(floorColorAt(group + 1.6F, 0.6, tiles), {0, 0, 1}));
    CHECK(looksLike(floorColorAt(group + 1.6F, 1.6, tiles), {1, 0, 0}));
    CHECK(looksLike(floorColorAt(group + 2.15F, 0.6, tiles), {0, 1, 0}));
    CHECK(looksLike(floorColorAt(group + 0.6F, -0.05, tiles), {0, 1, 0}));
  }
}

TEST_CASE("a floor fades to its mean colour at the horizon, with no moiré and no crawling, and stays sharp before") {
  const Color black = colors::black;
  const Color white = colors::white;
  for (const Texture& texture :
       {Texture({Checker{white, black}}), Texture({Tiles{black, black, white, 0.5, 0.3}}),
        Texture({Marble{white, black}}), Texture({Stone{white, black}}), Texture({Wood{white, black}}),
        Texture({Stripes{white, black, 0.3, {1, 0, 2}}}), bands()}) {
    CAPTURE(texture.pattern()->kind.index());
    const Node floor = made(Plane{}, glowing(texture), Affine::rotation({0, 20, 0}));
    const Framebuffer unfiltered = traceOf({.nodes = {parallelCamera({0, 1, 0}, 61.7), floor}, .samples = 1}, {96, 96});
    const auto mean = doctest::Approx(meanLight(unfiltered, unfiltered.bounds()).g).epsilon(0.02);
    for (const float step : {0.0F, 0.37F}) {
      const Framebuffer frame = traceOf({{{Camera{{step, 2, step}, {step, 2, step - 1}}}, floor}}, {160, 120});
      CHECK(meanLight(frame, {0, 61, 160, 63}).g == mean);
      CHECK(contrastIn(frame, 61, 63) < 0.05);
      CHECK(contrastIn(frame, 90, 100) > 0.6);
    }
  }
}

TEST_CASE("a picture under ambient light alone comes out unchanged") {
  Framebuffer picture({16, 16});
  for (Pixel byte = 0; byte < 256; ++byte)
    picture.row(int(byte / 16))[byte % 16] = 0xff000000 | byte << 16 | (255 - byte) << 8 | (byte * 7 & 255);
  for (const int samples : {1, World::defaultSamples}) {
    const World world{.nodes = {parallelCamera({0, 0, 3}, 2), made(Cuboid{Vec3(2)}, glowing(imageOf(picture)))},
                      .samples = samples};
    test::onEachSimd([&] { CHECK(traceOf(world, {16, 16}) == picture); });
  }
}

TEST_CASE("a picture stands upright on every shape, and is not mirrored") {
  const Mesh square{.positions = {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}},
                    .triangles = {{0, 1, 2}, {0, 2, 3}},
                    .uvs = {{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
  for (const Shape& shape : std::vector<Shape>{Sphere{}, Cuboid{}, Cylinder{}, Cone{}, Torus{}, Blob{{{}}},
                                               roundedHeart(Vec2(1)), Figure{std::make_shared<Model>(square)}}) {
    CAPTURE(shape.index());
    const auto at = [&](float x, float y) {
      return seenAlong({x, y, 5}, {x, y, 0}, {{made(shape, glowing(quarters()))}});
    };
    CHECK(looksLike(at(-0.2, 0.2), {1, 0, 0}));
    CHECK(looksLike(at(0.2, 0.2), {0, 1, 0}));
    CHECK(looksLike(at(-0.2, -0.2), {0, 0, 1}));
  }
  CHECK(looksLike(floorColorAt(3.2, -0.8, quarters()), {1, 0, 0}));
  CHECK(looksLike(seenAlong({0.2, 5, -0.2}, {0.2, 0, -0.2}, {{made(Disc{}, glowing(quarters()))}}), {0, 1, 0}));
}

TEST_CASE("a bump tilts the normal away from where it is bright") {
  // Height rises evenly along x, by a picture's grain of 0.25 times a depth of 2 over each unit.
  Framebuffer ramp({64, 1});
  for (int x = 0; x < 64; ++x) ramp.row(0)[x] = toPixel(linear(float(x) / 64, float(x) / 64, float(x) / 64));
  const Node floor = made(Plane{}, {.ambient = 0, .diffuse = 1, .bump = imageOf(ramp), .bumpDepth = 2});
  const auto litFrom = [&](Vec3 toLight) {
    const Framebuffer frame =
        traceOf({{parallelCamera({0.5, 1, 0}, 0.5, {0.5, 0, 0}), sunTowards(-toLight), floor}}, {32, 32});
    return meanLight(frame, frame.bounds()).g;
  };
  const double tilt = std::atan(0.5 / std::sqrt(1.25));
  CHECK(litFrom({-1, 1, 0}) == doctest::Approx(std::cos(pi / 4 - tilt)).epsilon(0.02));
  CHECK(litFrom({1, 1, 0}) == doctest::Approx(std::cos(pi / 4 + tilt)).epsilon(0.02));
}

TEST_CASE("the slope that stone gives for its bumps is that of its heights") {
  // A stone with a pattern in it has its heights sampled.
  const auto litWith = [](const Texture& low) {
    const Material rough{.ambient = 0, .bump = Texture({Stone{low, colors::white, 3}}), .bumpDepth = 0.1};
    const Node floor = made(Plane{}, rough, Affine::placing(Vec3(0), {0, 30, 0}, {1, 1, 1.5}));
    return traceOf({{parallelCamera({0, 1, 0}, 2), sunTowards({2, -1, 1}), floor}}, {48, 48});
  };
  const Framebuffer exact = litWith(colors::black);
  const Framebuffer sampled = litWith(Texture({Checker{colors::black, colors::black}}));
  // They differ at the peaks, and by what a step between samples misses.
  const float level = meanLight(sampled, sampled.bounds()).g;
  double relief = 0;
  double error = 0;
  for (int y = 0; y < 48; ++y) {
    for (int x = 0; x < 48; ++x) {
      relief += std::abs(linearLightOf(sampled.row(y)[x]).g - level);
      error += std::abs(linearLightOf(sampled.row(y)[x]).g - linearLightOf(exact.row(y)[x]).g);
    }
  }
  CHECK(error < 0.3 * relief);
}

TEST_CASE("a picture texture with no bitmap is refused") {
  CHECK_THROWS_WITH_AS(Texture({Image{}}), "an image needs a bitmap", Error);
}

TEST_CASE("a texture that doubles itself again and again is refused") {
  Texture texture;
  const auto doubleIt = [&] {
    for (int times = 0; times < 40; ++times) texture = Texture({Checker{texture, texture}});
  };
  CHECK_THROWS_WITH_AS(doubleIt(), "a texture holds more than 256 others", Error);
}

}  // namespace heartloop::world
