#include <doctest/doctest.h>

#include "support/scenes.h"

using namespace heartloop;
using namespace heartloop::test;

namespace {

double valueOf(const std::string& expression) { return std::stod(printedBy("print(" + expression + ")")); }

}  // namespace

TEST_CASE("each easing follows its formula, and is held outside 0 to 1") {
  CHECK(valueOf("ease('linear', 0.3)") == 0.3);
  CHECK(valueOf("ease('in', 0.5)") == 0.125);
  CHECK(valueOf("ease('out', 0.5)") == 0.875);
  CHECK(valueOf("ease('in_out', 0.25)") == 0.0625);
  CHECK(valueOf("ease('in_out', 0.75)") == 0.9375);
  CHECK(valueOf("ease('hold', 0.99)") == 0);
  CHECK(valueOf("ease('bounce', 1 / 2.75)") == doctest::Approx(1));
  CHECK(valueOf("ease('bounce', 1.5 / 2.75)") == doctest::Approx(0.75));
  CHECK(valueOf("ease('bounce', 2.625 / 2.75)") == doctest::Approx(63.0 / 64));
  CHECK(valueOf("ease({ 0.25, 0.1, 0.25, 1 }, 0.5)") == doctest::Approx(0.8024034));  // CSS's `ease`.
  CHECK(valueOf("ease({ 1 / 3, 0, 2 / 3, 0 }, 0.6)") == doctest::Approx(0.216));
  CHECK(printedBy("print(ease('in', -1), ease('hold', 1), ease('out', 2))") == "0.0\t1.0\t1.0");
}

TEST_CASE("keys interpolates numbers, vectors and colours, and holds its ends") {
  const auto keyedAt = [](const std::string& rest) {
    return valueOf("keys { { 0.2, 10 }, { 0.6, 30 }, { 0.6, 5 }, { 0.8, 7 }, " + rest + " }");
  };
  CHECK(keyedAt("") == 10);
  CHECK(keyedAt("t = 0.3") == doctest::Approx(15));
  CHECK(keyedAt("t = 0.4, ease = 'in'") == doctest::Approx(12.5));
  CHECK(keyedAt("t = 0.59, ease = 'hold'") == 10);
  CHECK(keyedAt("t = 0.6") == 5);
  CHECK(keyedAt("t = 0.9") == 7);
  CHECK(printedBy("print(table.unpack(keys { { 0, { 0, 2, 4 } }, { 1, { 4, 2, 0 } }, t = 0.25 }))") == "1.0\t2.0\t3.0");
  CHECK(printedBy("print(keys { { 0, 'red' }, { 1, rgb(0, 0, 1) }, t = 0.2 })") == "#cc0033ff");
  CHECK(frameOf("return scene { background = keys { { 0, 'black' }, { 1, 'white' } } }", {1, 1}, 0.4).row(0)[0] ==
        0xff666666);
}

TEST_CASE("colours come from names, digits, rgb and hsv") {
  CHECK(printedBy("print(hsv(120, 1, 0.4), hsv(-120, 0.6, 1), rgb(1, 0.2, 0, 0.4), mix('#f00', '#0000ff00', 0.6))") ==
        "#006600ff\t#6666ffff\t#ff330066\t#ff000066");
  CHECK(printedBy("print(rgb(1, 0, 0) == mix('red', 'blue', 0), hsv(0, 1, 1).r)") == "true\t1.0");
}

TEST_CASE("noise is smooth, centred, lively and within 1 of 0") {
  CHECK(printedBy(R"(
    local sum, squares, most, steepest = 0, 0, 0, 0
    for i = 1, 4000 do
      local x, y, z, w = 90 * random(i, 1) - 45, 90 * random(i, 2), 9 * random(i, 3), -9 * random(i, 4)
      local n = noise(x, y, z, w)
      sum, squares, most = sum + n, squares + n * n, math.max(most, math.abs(n))
      x = x // 1 - 1e-4 -- Across the side of a cell.
      steepest = math.max(steepest, math.abs(noise(x + 2e-4, y, z, w) - noise(x, y, z, w)) / 2e-4)
    end
    print(math.abs(sum) < 100, squares / 4000 > 0.04, most > 0.7 and most <= 1, steepest < 1.01, noise(0.3) == noise(0.3, 0, 0, 0)))") ==
        "true\ttrue\ttrue\ttrue\ttrue");
}

TEST_CASE("random is an even, uncorrelated hash of its arguments") {
  // With 99 degrees of freedom, chance passes a χ² of 160 once in 10,000 times.
  for (const std::string pair :
       {"random(i), random(i + 1)", "random(i, 1), random(i, 2)", "random(i / 64), random('x', i)"}) {
    CHECK(std::stod(printedBy("local cells, chi = {}, 0 for i = 1, 10000 do local x, y = " + pair +
                              "; local cell = x * 10 // 1 * 10 + y * 10 // 1; cells[cell] = (cells[cell] or 0) + 1 end "
                              "for cell = 0, 99 do chi = chi + (cells[cell] - 100) ^ 2 / 100 end print(chi)")) < 160);
  }
  CHECK(printedBy("print(random(3) == random(3.0), random(0) == random(-0.0), random(1, 2) == random(2, 1))") ==
        "true\ttrue\tfalse");
  CHECK(printedBy("print(random(1, true) == random(1, false))") == "false");
}

TEST_CASE("random and noise keep the numbers that saved scenes were composed around") {
  CHECK(printedBy("print(random(1), random('abc', 2), random('Happy birthday, dear Ada', true), noise(0.3, 0.7))") ==
        "0.65063150087028\t0.22559133268927\t0.50255486949309\t0.182616");
}

TEST_CASE("a parameter takes the type of its default") {
  const std::string scene =
      "print(param('n', 3), param('x', 3), param('on', false), param('s', 'a'), param('view', 'top', { 'top', 'side' "
      "}), "
      "param('c', rgb(0, 0, 0)), param('few', 1, { 0, 9 }))";
  CHECK(printedBy(scene) == "3\t3\tfalse\ta\ttop\t#000000ff\t1");
  CHECK(printedBy(
            scene,
            {.parameters = {{"n", "7"}, {"x", "-0.5"}, {"on", "True"}, {"s", "12"}, {"view", "SIDE"}, {"c", "Red"}}}) ==
        "7\t-0.5\ttrue\t12\tside\t#ff0000ff\t1");

  const auto refusal = [&](const char* name, const char* value) {
    const SceneOptions options{.parameters = {{name, value}}};
    CHECK_THROWS_AS(printedBy(scene, options), UsageError);
    return errorFrom([&] { printedBy(scene, options); });
  };
  CHECK(refusal("n", "many") == "--set n: 'many' is not a number");
  CHECK(refusal("few", "10") == "--set few: '10' is not a number from 0 to 9");
  CHECK(refusal("on", "maybe") == "--set on: 'maybe' is neither true nor false");
  CHECK(refusal("view", "left") == "--set view: 'left' is not top or side");
  CHECK(refusal("m", "1") == "the scene has no parameter 'm'; it has c, few, n, on, s, view and x");
}
