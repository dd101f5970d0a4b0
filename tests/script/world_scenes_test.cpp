#include <doctest/doctest.h>
#include <fmt/core.h>

#include "script/worlds.h"
#include "support/process.h"
#include "support/scenes.h"

namespace heartloop::test {
namespace {

using Settings = std::map<std::string, std::string>;

Animation builtinWorld(std::string_view name, const Settings& settings = {}, std::optional<int> samples = {}) {
  const auto scene = std::ranges::find(builtinScenes(), name, &BuiltinScene::name);
  REQUIRE(scene != builtinScenes().end());
  return sceneFromSource(scene->source, name, {.parameters = settings, .samples = samples});
}

constexpr Size thumbnail{96, 72};

TEST_CASE("the sphere scene is a flat red disc of radius 150, centred on 300x300 of black") {
  const Animation animation = builtinWorld("sphere", {}, 1);
  REQUIRE(animation.size == Size{300, 300});
  const Framebuffer sharp = renderFrame(animation, 0, animation.size);
  const Framebuffer smooth = renderFrame(builtinWorld("sphere"), 0, animation.size);
  int wrong = 0;
  for (int y = 0; y < 300; ++y) {
    for (int x = 0; x < 300; ++x) {
      const double distance = std::hypot(x - 149.5, y - 149.5);
      const Pixel expected = distance < 150 ? 0xffff0000 : 0xff000000;
      wrong += int(sharp.row(y)[x] != expected);
      wrong += int(std::abs(distance - 150) > 0.75 && smooth.row(y)[x] != expected);
    }
  }
  CHECK(wrong == 0);
}

TEST_CASE("every variation of a 3D scene draws a picture of its own") {
  std::vector<std::pair<const char*, Settings>> variations{
      {"creature", {}},
      {"materials", {}},
      {"title", {}},
      {"title", {{"text", ""}}},
      {"title", {{"text", "A message that is long enough for several lines 🎉"}, {"color", "teal"}}},
      {"turntable", {}},
      {"turntable", {{"color", "gold"}}}};
  for (const char* view : {"front", "side", "floor"}) {
    for (const char* fog : {"grey", "red", "heavy", "none"})
      variations.push_back({"hearts", {{"view", view}, {"fog", fog}}});
  }
  for (const char* view : {"trick", "reveal"}) {
    for (const char* lens : {"normal", "fisheye", "bulge"})
      variations.push_back({"escher", {{"view", view}, {"lens", lens}}});
  }
  std::vector<Framebuffer> pictures;
  for (const auto& variation : variations) {
    CAPTURE(pictures.size());
    Framebuffer picture = renderFrame(builtinWorld(variation.first, variation.second, 1), 0, thumbnail);
    for (const Framebuffer& other : pictures) CHECK(shareDiffering(picture, other, 8) > 0.02);
    pictures.push_back(std::move(picture));
  }
}

TEST_CASE("the 3D scenes move, and end as they begin") {
  for (const char* name : {"creature", "hearts", "materials", "escher", "title", "turntable"}) {
    CAPTURE(name);
    const Animation animation = builtinWorld(name, {}, 1);
    const Framebuffer first = renderFrame(animation, 0, thumbnail);
    CHECK(shareDiffering(first, renderFrame(animation, 0.15, thumbnail), 8) > 0.01);
    CHECK(shareDiffering(first, renderFrame(animation, 1 - 1e-7, thumbnail), 8) < 0.001);
  }
}

TEST_CASE("every built-in scene shows the background that it is given, and can be cut out") {
  for (const BuiltinScene& scene : builtinScenes()) {
    CAPTURE(scene.name);
    for (const Color background : {Color{0, 1, 0}, colors::transparent}) {
      Framebuffer plain(thumbnail);
      plain.clear(background);
      const Framebuffer frame = frameOf(scene.source, thumbnail, 0, {.background = background, .samples = 1});
      const double covered = shareDiffering(frame, plain, 24);
      CHECK(covered > 0.02);
      CHECK(covered < 0.9);
    }
  }
}

TEST_CASE("the turntable shows a model alike whatever its size and origin") {
  const ScratchFolder folder;
  const auto turned = [&](double size, double origin) {
    const std::string obj =
        fmt::format("v {0} {0} {0}\nv {1} {0} {0}\nv {0} {1} {0}\nv {0} {0} {1}\n", origin, origin + size);
    const std::string file = folder.write("Model.OBJ", obj + "f 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n");
    return renderFrame(builtinWorld("turntable", {{"model", file}}, 1), 0.1, thumbnail);
  };
  const Framebuffer plain = turned(1, 0);
  CHECK(shareDiffering(plain, renderFrame(builtinWorld("turntable", {}, 1), 0.1, thumbnail), 8) > 0.1);
  CHECK(shareDiffering(plain, turned(1e-4, 0), 8) < 0.005);
  CHECK(shareDiffering(plain, turned(5000, -80000), 8) < 0.005);
  CHECK(shareDiffering(plain, turned(0.7, 4000000.1), 8) < 0.005);
}

}  // namespace
}  // namespace heartloop::test
