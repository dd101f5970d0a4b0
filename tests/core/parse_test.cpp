#include <doctest/doctest.h>
#include <heartloop/core/error.h>
#include <heartloop/core/geometry.h>
#include <heartloop/core/parse.h>

using namespace heartloop;

TEST_CASE("a size reads the same however it is spelled") {
  for (const char* spelling : {"640x480", "640X480", "640×480", " 640 x 480 "})
    CHECK(parseSize(spelling) == Size{640, 480});
  for (const char* wrong : {"", "640", "0x0", "70000x10", "-1x5", "1x2x3", "1.5x2", "99999999999x1"}) {
    CHECK_THROWS_WITH_AS((void)parseSize(wrong), doctest::Contains("from 1 to 16384"), Error);
  }
}

TEST_CASE("a number must be all number, and in range") {
  CHECK(parseNumber(" +1.5e1\r", 0, 20) == 15);
  CHECK(parseInteger("0x1F", 0, 40) == 31);
  for (const char* wrong : {"", "nan", "inf", "1,5", "21", "-1", "3 cats"}) {
    CHECK_THROWS_WITH_AS((void)parseNumber(wrong, 0, 20), doctest::Contains("from 0 to 20"), Error);
    CHECK_THROWS_AS((void)parseInteger(wrong, 0, 20), Error);
  }
}

TEST_CASE("the nearest name forgives a slip of the fingers") {
  const std::string_view names[] = {"size", "scale", "stroke", "fill"};
  CHECK(nearestName("sise", names) == "size");
  CHECK(nearestName("STORKE", names) == "stroke");
  CHECK(nearestName("fil", names) == "fill");
}
