#include <doctest/doctest.h>
#include <heartloop/core/color.h>
#include <heartloop/core/error.h>

using namespace heartloop;

TEST_CASE("a colour reads the same however it is spelled") {
  for (const char* spelling : {"red", "RED", " Red\r\n", "#f00", "#F00", "#ff0000", "ff0000", "#ff0000ff", "#f00f"}) {
    CAPTURE(spelling);
    CHECK(toPixel(parseColor(spelling)) == 0xffff0000);
  }
  CHECK(toPixel(parseColor("Hot Pink")) == 0xffff69b4);
  CHECK(toPixel(parseColor("aliceblue")) == 0xfff0f8ff);
  CHECK(toPixel(parseColor("yellowgreen")) == 0xff9acd32);
  CHECK(toPixel(parseColor("#ff000080")) == 0x80800000);
  CHECK(toPixel(parseColor("transparent")) == 0);
}

TEST_CASE("a wrong colour is refused, with the nearest name") {
  CHECK_THROWS_WITH_AS((void)parseColor("crimsn"), doctest::Contains("'crimson'"), Error);
  CHECK_THROWS_WITH_AS((void)parseColor("rgb(255,0,0)"), doctest::Contains("#rrggbb"), Error);
  for (const char* wrong : {"", "#", "#12", "#12345", "#ggg", "-123", "0x123456"}) CHECK_FALSE(findColor(wrong));
}

TEST_CASE("every byte survives the trips through Color and through linear light") {
  for (Pixel byte = 0; byte < 256; ++byte) {
    const Pixel pixel = 0xff000000 | byte * 0x010101;
    const Color color = toColor(pixel);
    CHECK(toPixel(color) == pixel);
    CHECK(toSrgb(toLinear(color.r)) == doctest::Approx(color.r));
  }
  CHECK(toLinear(0.5F) == doctest::Approx(0.214041));
}

TEST_CASE("hsv goes round the colour wheel in either direction") {
  CHECK(toPixel(hsv(0, 1, 1)) == 0xffff0000);
  CHECK(toPixel(hsv(120, 1, 1)) == 0xff00ff00);
  CHECK(toPixel(hsv(-120, 1, 1)) == 0xff0000ff);
  CHECK(toPixel(hsv(420, 0.6F, 1)) == 0xffffff66);
}

TEST_CASE("a fade to transparent keeps its colour") {
  CHECK(mix(colors::red, colors::transparent, 0.5F) == Color{1, 0, 0, 0.5F});
  CHECK(over(0x80800000, 0xff0000ff) == 0xff80007f);
}
