#include <doctest/doctest.h>
#include <heartloop/draw/renderer.h>
#include <heartloop/draw/shapes.h>
#include <heartloop/text/text.h>

#include <random>

#include "support/pixels.h"

using namespace heartloop;
using namespace heartloop::test;

namespace {

/// The share of the glyphs' area that lies under another glyph.
double overlapIn(const Lettering& lettering) {
  const auto area = [&](Color color) {
    Canvas canvas({600, 600});
    for (const Path& glyph : lettering.glyphs) canvas.fill(glyph, color, Transform::scaling(0.7F));
    return render(canvas);
  };
  const Framebuffer translucent = area(colors::white.withAlpha(0.5F));
  int twice = 0;
  for (int y = 0; y < 600; ++y)
    twice += int(std::ranges::count_if(translucent.row(y), [](Pixel p) { return p >> 24 > 170; }));
  return twice / coveredArea(area(colors::white));
}

double degreesOf(Vec2 point) { return std::atan2(point.y, point.x) / radians(1); }

}  // namespace

TEST_CASE("a block of text is centred, and its size is the em") {
  const Typesetter typesetter;
  const Box one = typesetter.layOut("HHH", {.size = 1}).bounds();
  CHECK(glm::length(one.center()) < 0.002);
  CHECK(one.size().y == doctest::Approx(1472.0 / 2048));  // The cap height that the font declares.
  const Box two = typesetter.layOut("H\nHHH", {.size = 1}).bounds();
  CHECK(glm::length(two.center()) < 0.002);
  CHECK(two.size().y == doctest::Approx(one.size().y + 1.2));
}

TEST_CASE("lines align within their block, and on a curve") {
  const Typesetter typesetter;
  const auto firstLine = [&](Align align) { return typesetter.layOut("H\nHHH", {.align = align}).glyphs[0].bounds(); };
  const Box block = typesetter.layOut("H\nHHH", {}).bounds();
  CHECK(firstLine(Align::left).min.x == doctest::Approx(block.min.x));
  CHECK(firstLine(Align::right).max.x == doctest::Approx(block.max.x));
  const Path floor = PathBuilder().lineTo({4, 0}).build();
  const auto onFloor = [&](Align align) { return typesetter.layOut("H", {.along = floor, .align = align}).bounds(); };
  CHECK(onFloor(Align::left).min.x < 0.02);
  CHECK(onFloor(Align::center).center().x == doctest::Approx(2).epsilon(0.001));
  CHECK(onFloor(Align::right).max.x > 3.98);
  CHECK(std::abs(typesetter.layOut("HH", {.along = circlePath(1)}).bounds().center().x) < 0.002);
  CHECK(typesetter.layOut("H\nH", {.along = floor}).bounds().min.y == doctest::Approx(0));
}

TEST_CASE("every letter of the embedded font has an outline") {
  std::string letters;
  for (char c = '!'; c <= '~'; ++c) letters += {c, ' '};
  CHECK(Typesetter().layOut(letters + "é Ω ж ♥", {}).glyphs.size() == 94 + 4);
}

TEST_CASE("AVATAR is kerned, and spaced on an arc as on a line") {
  const Typesetter typesetter;
  const auto width = [&](std::string_view text) { return typesetter.layOut(text, {.size = 1}).bounds().size().x; };
  CHECK(width("AV") < width("A") + width("V") - 0.05);

  const Lettering straight = typesetter.layOut("AVATAR", {});
  const Lettering curved = typesetter.layOut("AVATAR", {.along = arcPath(0.75F, 170, 10)});
  for (int i = 0; i < 6; ++i) {
    const Vec2 up = curved.glyphs[i].transform().yAxis;
    CHECK(radians(90 - degreesOf(up)) * 0.75 == doctest::Approx(straight.glyphs[i].bounds().center().x).epsilon(0.006));
  }
}

TEST_CASE("sixty characters shrink to fit their arc") {
  std::string text;
  while (text.size() < 60) text += "MOW TH";
  const Lettering lettering = Typesetter().layOut(text, {.size = 0.3F, .along = arcPath(1, 150, 30)});
  CHECK(overlapIn(lettering) == 0);
  CHECK(degreesOf(lettering.glyphs.front().bounds().center()) == doctest::Approx(148.5).epsilon(0.01));
  CHECK(degreesOf(lettering.glyphs.back().bounds().center()) == doctest::Approx(31).epsilon(0.03));
}

TEST_CASE("letters do not collide inside a bend, round a ring or over a heart's notch") {
  const Typesetter typesetter;
  std::vector<Path> curves{arcPath(0.4F, 180, 360), circlePath(0.3F), heartPath({0.9F, 0.9F}),
                           svgPath("M-1 .5 L0 -.5 L1 .5")};
  std::mt19937 random(5);
  const auto any = [&] { return std::uniform_real_distribution<float>(-1, 1)(random); };
  for (int i = 0; i < 6; ++i) {
    curves.push_back(
        PathBuilder().moveTo({-1, any()}).cubicTo({-0.3, 2 * any()}, {0.3, 2 * any()}, {1, any()}).build());
  }
  for (const Path& curve : curves) {
    CAPTURE(&curve - curves.data());
    CHECK(overlapIn(typesetter.layOut("HOME MEN HUM", {.size = 0.25F, .along = curve})) < 0.003);
  }
}

TEST_CASE("reveal shows the first letters in reading order, in their final places") {
  const Typesetter typesetter;
  const Lettering whole = typesetter.layOut("AB\nC D", {});
  for (const auto& [reveal, count] : {std::pair(-1.0F, 0), {0.24F, 0}, {0.25F, 1}, {0.75F, 3}, {2.0F, 4}}) {
    const Lettering part = typesetter.layOut("AB\nC D", {.reveal = reveal});
    REQUIRE(part.glyphs.size() == count);
    for (int i = 0; i < count; ++i) CHECK(part.glyphs[i].fingerprint() == whole.glyphs[i].fingerprint());
  }
}

TEST_CASE("empty text, no size and a curve of no length give nothing") {
  const Typesetter typesetter;
  CHECK(typesetter.layOut("", {.along = circlePath(1)}).glyphs.empty());
  CHECK(typesetter.layOut(" \n\t", {}).glyphs.empty());
  CHECK(typesetter.layOut("A", {.size = 0}).glyphs.empty());
  CHECK(typesetter.layOut("A", {.along = circlePath(0)}).glyphs.empty());
}
