#include <doctest/doctest.h>

#include "support/scenes.h"

using namespace heartloop::test;

namespace {

/// The error for a layer on the third line.
std::string layerError(const std::string& layer) {
  return sceneError("-- A comment\nreturn scene {\n" + layer + "\n}");
}

}  // namespace

TEST_CASE("an error names the file, the line, the field and the nearest valid name") {
  CHECK(layerError("heart { sise = 1 }") == "test.lua:3: heart: unknown field 'sise'; did you mean 'size'?");
  CHECK(layerError("heart { fill = 'crimsn' }") ==
        "test.lua:3: heart: fill: 'crimsn' is not a colour; did you mean 'crimson'?");
  CHECK(layerError("circle { radius = 0/0 }") == "test.lua:3: circle: radius: expected a finite number, got NaN");
  CHECK(layerError("circle { at = { 0, 1/0 } }") == "test.lua:3: circle: at: expected finite numbers, got inf");
  CHECK(layerError("text { 'a', align = 'centre' }") ==
        "test.lua:3: text: align: 'centre' is not left, center or right; did you mean 'center'?");
  CHECK(layerError("rect { fill =\nlinear { form = { 0, 0 }, 'red' } }") ==
        "test.lua:4: linear: unknown field 'form'; did you mean 'from'?");
  CHECK(layerError("image { fiel = 'a.png' }") ==
        "test.lua:3: image: file: expected a string, got nothing; the nearest field that it has is 'fiel'");
  CHECK(layerError("durration = 2") == "test.lua:2: scene: unknown field 'durration'; did you mean 'duration'?");
  CHECK(layerError("haert {}") == "test.lua:3: attempt to call a nil value (global 'haert'); did you mean 'heart'?");
  CHECK(layerError("heart { size = math.sni(t) }") ==
        "test.lua:3: attempt to call a nil value (field 'sni'); did you mean 'sin'?");
  CHECK(layerError("heart { size = keys { { 0, 1 }, ease = 'inout' } }").ends_with("did you mean 'in_out'?"));
  CHECK(sceneError("local pulse = 1\nreturn 2 * puls").ends_with("did you mean 'pulse'?"));
}

TEST_CASE("a name that is like no valid one gets the list of them, and no guess") {
  CHECK(
      layerError("circle { color = 'red' }").starts_with("test.lua:3: circle: unknown field 'color'; the fields are "));
  CHECK(layerError("circle { color = 'red' }").find(" fill, ") != std::string::npos);
  CHECK(layerError("cube {}") == "test.lua:3: attempt to call a nil value (global 'cube')");
  CHECK(layerError("rectangle {}").ends_with("did you mean 'rect'?"));
  CHECK(layerError("rect { rotation = 1 }").ends_with("did you mean 'rotate'?"));
}

TEST_CASE("every other fault in a scene has its line too") {
  for (const auto& [layer, words] : std::initializer_list<std::pair<std::string, std::string>>{
           {"circle { 0.5 }", "item 1"},
           {"circle { radius = -1 }", "not negative"},
           {"circle { at = { 1, 2, 3 } }", "a list of 2 numbers"},
           {"group { 'hello' }", "something to draw"},
           {"group { { size = 1 } }", "a plain list cannot have the field 'size'"},
           {"sphere {}", "inside a `world`"},
           {"linear { 'red' }", "cannot be drawn"},
           {"rect { clip = 'heart' }", "clip: expected a shape"},
           {"rect { fill = { 255, 0, 0 } }", "from 0 to 1"},
           {"rect { fill = rgb(255, 128, 0) }", "from 0 to 1, got 255"},
           {"rect { fill = hsv(200, 80, 90) }", "from 0 to 1, got 80"},
           {"text { “hello” }", "curly quote"},
           {"t != 0 and heart {}", "`~=`"},
           {"// A heart", "`--`"},
           {"rect { fill = 'red', trim = { 0, 1 } }", "`stroke`"},
           {"path { 'M 0 0 L 1' }", "path"},
           {"curve { function(u) return u end }", "its result"},
           {"curve { function(u) return u + nil end }", "arithmetic"},
           {"heart { size = measure(curve { function(u) return u .. {} end }) }", "concatenate"},
           {"image { 'absent.png' }", "absent.png"},
           {"text { 'a', font = 'absent.ttf' }", "absent.ttf"},
           {"text { '\\xff' }", "UTF-8"},
           {"heart { size = mix(1, 'red', 0.5) }", "mix"},
           {"heart { size = keys { { 1, 0 }, { 0, 1 } } }", "in order"},
           {"heart { size = error('mine') }", "mine"},
           {"heart { size = = }", "unexpected symbol"}}) {
    const std::string error = layerError(layer);
    CAPTURE(error);
    CHECK(error.starts_with("test.lua:3: "));
    CHECK(error.find(words) != std::string::npos);
  }
}

TEST_CASE("a file that returns no scene says what it should return") {
  CHECK(sceneError("") == "test.lua: expected the file to end with `return scene { ... }`, got nothing");
  CHECK(sceneError("return heart {}").ends_with("got `heart`"));
  CHECK(sceneError("return scene { size = { 70000, 1 } }") ==
        "test.lua:1: scene: size: each side is from 1 to 16384 pixels");
  CHECK(sceneError("return scene { duration = 0 }").ends_with("from 0.02 to 3600, got 0"));
}

TEST_CASE("a fault in a later frame is reported there, and spoils no other frame") {
  const auto animation = heartloop::sceneFromSource("return scene {\ncircle { radius = 0.5 - t } }", "test.lua");
  const auto before = renderFrame(animation, 0.25, {32, 32});
  CHECK(errorFrom([&] {
          std::ignore = renderFrame(animation, 0.75, {32, 32});
        }).starts_with("test.lua:2: circle: radius"));
  CHECK(renderFrame(animation, 0.25, {32, 32}) == before);
}
