/// Each term of the shading against its formula.
#include "trace/tracing.h"

namespace heartloop::world {
namespace {

const Material chalk{.ambient = 0, .diffuse = 1};

/// The origin, on a floor of `material`, from 45° above.
Vec3 floorSeen(const Material& material, std::vector<Node> others, Color sky = colors::black) {
  others.push_back(made(Plane{}, material));
  return seenAlong({0, 1, 1}, Vec3(0), {.nodes = std::move(others), .sky = sky});
}

Node bulb(Vec3 at) { return {Light{.at = at}}; }

}  // namespace

TEST_CASE("ambient and diffuse light follow Lambert's law, and lights add up") {
  const Material paint{.color = linear(1, 0.5, 0.25), .ambient = 0.2, .diffuse = 0.6};
  CHECK(looksLike(floorSeen(paint, {}), Vec3(1, 0.5, 0.25) * 0.2F));
  CHECK(looksLike(floorSeen(paint, {bulb({4, 3, 0})}), Vec3(1, 0.5, 0.25) * (0.2F + 0.6F * 0.6F)));
  CHECK(looksLike(floorSeen(paint, {bulb({4, -3, 0})}), Vec3(1, 0.5, 0.25) * 0.2F));
  const Node blue{Light{.at{0, 2, 0}, .color = linear(0, 0, 1), .power = 0.25}};
  CHECK(looksLike(floorSeen(chalk, {sunTowards({4, -3, 0}), blue}), {0.6, 0.6, 0.85}));
  CHECK(looksLike(floorSeen(chalk, {{Light{.at{0, 1, 0}, .power = 50}}}), 1));
}

TEST_CASE("a Phong highlight has the light's colour, and falls with the angle from the mirror direction") {
  for (const float shininess : {1.0F, 7.5F, 40.0F}) {
    const Material gloss{.color = colors::red, .ambient = 0, .diffuse = 0, .specular = 0.9, .shininess = shininess};
    const Vec3 at(0, std::sin(radians(60)), -std::cos(radians(60)));
    CHECK(looksLike(floorSeen(gloss, {bulb(at)}), 0.9 * std::pow(std::cos(radians(15)), shininess)));
  }
}

TEST_CASE("a Cook-Torrance highlight follows GGX, and a metal tints it") {
  // In the mirror direction at 45°, the half vector is the normal.
  const double alpha2 = std::pow(0.8, 4);
  const double cosine = std::sqrt(0.5);
  const double masking = 2 * cosine / (cosine + std::sqrt(alpha2 + (1 - alpha2) / 2));
  const auto highlight = [&](double headOn) {
    return (headOn + (1 - headOn) * std::pow(1 - cosine, 5)) * masking * masking / (alpha2 * 4 * cosine);
  };
  Material material{
      .color = linear(1, 0.5, 0), .ambient = 0, .diffuse = 0.5, .model = Highlight::cookTorrance, .roughness = 0.8};
  CHECK(looksLike(floorSeen(material, {bulb({0, 3, -3})}),
                  Vec3(1, 0.5, 0) * float(0.5 * cosine) + float(highlight(0.04))));
  material.metallic = 1;
  CHECK(looksLike(floorSeen(material, {bulb({0, 3, -3})}), {highlight(1), highlight(0.5), highlight(0)}));
}

TEST_CASE("a light fades with its reach, and a spot with the smoothstep of its cosine") {
  CHECK(looksLike(floorSeen(chalk, {{Light{.at{0, 6, 0}, .reach = 3}}}), 0.2));
  const auto spotAside = [](double degrees) {
    const Vec3 direction(std::sin(radians(degrees)), -std::cos(radians(degrees)), 0);
    return floorSeen(
        chalk, {{Light{.kind = Light::Kind::spot, .at{0, 2, 0}, .direction = direction, .umbra = 10, .penumbra = 40}}});
  };
  const double u = (std::cos(radians(30)) - std::cos(radians(40))) / (std::cos(radians(10)) - std::cos(radians(40)));
  CHECK(looksLike(spotAside(9), 1));
  CHECK(looksLike(spotAside(30), u * u * (3 - 2 * u)));
  CHECK(looksLike(spotAside(41), 0));
}

TEST_CASE("a shadow is multiplied by the transmit of each surface that it crosses") {
  const Affine overhead = Affine::translation({0, 3, 0});
  const Material tinted{.transmit{0.9, 0.5, 0}};
  const auto under = [](const Node& node) { return floorSeen(chalk, {bulb({0, 9, 0}), node}); };
  CHECK(looksLike(under({Sphere{}, overhead}), 0));
  CHECK(looksLike(under(moved(Sphere{}, {0, 11, 0})), 1));
  CHECK(looksLike(under({Group{Join::group, {{Sphere{}, overhead}}}, {}, {}, false}), 1));
  CHECK(looksLike(under(made(Disc{}, tinted, overhead)), {0.9, 0.5, 0}));
  CHECK(looksLike(under(made(Sphere{}, tinted, overhead)), {0.81, 0.25, 0}));
  const std::vector pair{made(Sphere{}, tinted, overhead), made(Sphere{}, tinted, Affine::translation({0, 4, 0}))};
  CHECK(looksLike(under(joined(Join::group, pair)), {0.81 * 0.81, 0.0625, 0}));
  CHECK(looksLike(under(joined(Join::merger, pair)), {0.81, 0.25, 0}));
}

TEST_CASE("a penumbra is as bright as the share of the light that it sees") {
  // A roof half way up ends at x = 0, and from a point at x it leaves a segment of the light's disc.
  const Node roof = moved(Cuboid{{40, 0.01, 40}}, {-20, 50, 0});
  for (const float x : {-1.2F, -0.5F, 0.0F, 0.5F, 1.2F}) {
    const World world{
        {parallelCamera({x, 1, 0}, 0.01, {x, 0, 0}), {Light{.at{0, 100, 0}, .radius = 1}}, roof, made(Plane{}, chalk)}};
    const double edge = std::clamp(x, -1.0F, 1.0F);
    const double share = 0.5 + (edge * std::sqrt(1 - edge * edge) + std::asin(edge)) / pi;
    CHECK(meanLight(traceOf(world, {24, 24}), {0, 0, 24, 24}).g == doctest::Approx(share).epsilon(0.01));
  }
}

TEST_CASE("a mirror adds its share of what it faces, as often as there are bounces") {
  const Material mirror{.ambient = 0.1, .diffuse = 0, .reflect = 0.5};
  CHECK(looksLike(floorSeen(mirror, {}, linear(0, 0.4, 0.8)), {0.1, 0.3, 0.5}));
  CHECK(looksLike(floorSeen(mirror, {made(Sphere{0.1}, glowing(colors::red), Affine::translation({0, 3, -3}))}),
                  {0.6, 0.1, 0.1}));
  for (const int bounces : {0, 1, 3}) {
    const World hall{.nodes = {made(Plane{}, mirror), made(Plane{}, mirror, Affine::translation({0, 2, 0}))},
                     .bounces = bounces};
    CHECK(looksLike(seenAlong({0, 1, 1}, Vec3(0), hall), 0.2 * (1 - std::pow(0.5, bounces + 1))));
  }
}

TEST_CASE("a fuzzy mirror averages over its cone") {
  // Straight above it hangs a disc that fills half the cone's width, and so a quarter of its area.
  const World world{{parallelCamera({0, 1, 0}, 0.01), made(Plane{}, {.ambient = 0, .reflect = 1, .blur = 0.2}),
                     made(Disc{1}, glowing(colors::white), Affine::translation({0, 10, 0}))}};
  CHECK(meanLight(traceOf(world, {24, 24}), {0, 0, 24, 24}).g == doctest::Approx(0.25).epsilon(0.015));
}

TEST_CASE("transmitted light is tinted for each channel and bends by Snell's law") {
  const Node lamp = made(Sphere{0.02}, glowing(colors::white), Affine::translation({0, -2, -2}));
  CHECK(looksLike(floorSeen({.ambient = 0.4, .transmit{1, 0.5, 0}}, {lamp}), {1, 0.7, 0.4}));

  const Material water{.ambient = 0, .transmit = Vec3(0.8), .ior = 1.5};
  const double sine = std::sqrt(0.5) / 1.5;
  const Affine bent = Affine::translation(Vec3(0, -std::sqrt(1 - sine * sine), -sine) * 3.0F);
  CHECK(looksLike(floorSeen(water, {lamp}), 0));
  CHECK(looksLike(floorSeen(water, {made(Sphere{0.02}, glowing(colors::white), bent)}), 0.8));

  // From under water, 45° is past the critical angle.
  CHECK(looksLike(seenAlong({0, -1, 1}, Vec3(0), {{made(Plane{}, water), lamp}}), 1));
}

TEST_CASE("fog takes its share along a ray, or by the distance from the nearest light") {
  const auto through = [](Fog fog, Vec3 to) {
    fog.color = linear(0, 0, 1);
    return seenAlong({0, 10, 0}, to, {{{fog}, bulb({3, 4, 0}), bulb({0, 30, 0}), made(Plane{}, glowing(colors::red))}});
  };
  const auto surviving = [](double share) { return Vec3(share, 0, 1 - share); };
  CHECK(looksLike(through({.distance = 8}, Vec3(0)), surviving(std::exp(-10.0 / 8))));
  CHECK(looksLike(through({.distance = 8, .start = 6}, Vec3(0)), surviving(std::exp(-0.5))));
  CHECK(looksLike(through({.distance = 8, .start = 11}, Vec3(0)), surviving(1)));
  CHECK(looksLike(through({.distance = 8, .from = Fog::From::lights}, Vec3(0)), surviving(std::exp(-5.0 / 8))));
  CHECK(looksLike(through({}, {0, 11, 1}), surviving(0)));
}

TEST_CASE("a cut face has the cutter's material, or else the solid's, and a mesh its own only if none is named") {
  const auto faceOf = [](const Node& cutter) {
    Node solid = joined(Join::difference, {{Cuboid{Vec3(2)}}, cutter});
    solid.material = std::make_shared<Material>(glowing(colors::red));
    return seenAlong({0, 0, 5}, Vec3(0), {{solid}});
  };
  const Affine front = Affine::translation({0, 0, 1});
  CHECK(looksLike(faceOf(made(Sphere{0.5}, glowing(colors::white), front)), 1));
  CHECK(looksLike(faceOf({Sphere{0.5}, front}), {1, 0, 0}));

  const Mesh pair{.positions = {{0, -1, 0}, {0, 1, 0}, {-2, 0, 0}, {2, 0, 0}},
                  .triangles = {{0, 1, 2}, {0, 3, 1}},
                  .materials = {1, 0}};
  const Figure figure{std::make_shared<Model>(pair, std::vector{glowing(colors::red), glowing(linear(0, 1, 0))})};
  CHECK(looksLike(seenAlong({0, 0, 5}, {1, 0, 0}, {{{figure}}}), {1, 0, 0}));
  CHECK(looksLike(seenAlong({0, 0, 5}, {-1, 0, 0}, {{{figure}}}), {0, 1, 0}));
  CHECK(looksLike(seenAlong({0, 0, 5}, {-1, 0, 0}, {{made(figure, glowing(colors::white))}}), 1));
}

}  // namespace heartloop::world
