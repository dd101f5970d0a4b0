#include <doctest/doctest.h>
#include <heartloop/core/parallel.h>
#include <heartloop/formats/picture_file.h>

#include "support/pixels.h"
#include "support/process.h"
#include "support/scenes.h"

using namespace heartloop;
using namespace heartloop::test;

TEST_CASE("a first run fixes a scene's size and duration, unless the user does") {
  const Animation plain = sceneFromSource("return scene {}", "a");
  CHECK(plain.size == Size{640, 480});
  CHECK(plain.duration == Seconds(1));
  CHECK(renderFrame(plain, 0, {1, 1}).row(0)[0] == 0xff000000);

  const std::string source = "return scene { size = { width / 2, height }, duration = 2 + t, background = 'red' }";
  CHECK(sceneFromSource(source, "a").size == Size{320, 480});
  CHECK(sceneFromSource(source, "a").duration == Seconds(2));
  const Animation told =
      sceneFromSource(source, "a", {.size = Size{8, 9}, .duration = Seconds(3), .background = colors::transparent});
  CHECK(told.size == Size{8, 9});
  CHECK(told.duration == Seconds(3));
  CHECK(renderFrame(told, 0, {2, 2}).row(0)[0] == 0);
}

TEST_CASE("a frame has no memory of others, on any thread") {
  const Animation animation = sceneFromSource(R"(
    count, math.pi, string.seen = (count or 0) + 1, math.pi / 2, (string.seen or 0) + 1
    local big = ("x"):rep(1e5)
    return scene { circle { radius = 0.2 * (count + string.seen + math.random()), at = { math.pi * t / 4, 0 } },
                   text { #big + t, fill = "red" } })",
                                              "a");
  const auto frame = [&](int i) { return renderFrame(animation, i % 4 / 4.0, {64, 64}); };
  std::vector<Framebuffer> frames(24);
  withThreads(4, [&] { parallelFor(24, [&](int i) { frames[i] = frame(i); }); });
  for (int i = 23; i >= 0; --i) CHECK(frames[i] == frames[i % 4]);
  CHECK(frames[0] == frame(0));
  CHECK(frames[0] != frames[1]);
}

TEST_CASE("pairs, next, sort and math.random give the same order in every state") {
  CHECK(printedBy(R"(
    local all, seen = { 10, 20, [4] = 40, [-1] = 0, b = 1, a = 2, [0.5] = 3, c = 4 }, ""
    for key in pairs(all) do seen, all.b = seen .. key .. " " end
    for key in next, all do seen = seen .. key .. " " end
    print(seen, next({})))") == "1 2 4 -1 0.5 a c 1 2 4 -1 0.5 a c \tnil\tnil");
  CHECK(printedBy("local l = { 31, 12, 33, 11, 25, 32 } table.sort(l, function(a, b) return a // 10 < b // 10 end) "
                  "print(table.concat(l, ' '))") == "12 11 25 31 33 32");
  const std::string chance =
      "local set = {} for i = 1, 9000 do set[{ i }] = i end local sum = 0 "
      "for _, i in pairs(set) do sum = sum * 31 + i end print(sum, math.random()) math.randomseed() "
      "print(math.random())";
  CHECK(printedBy(chance) == printedBy(chance));
}

TEST_CASE("a scene saved with CRLF, a byte order mark, tabs or a #! line is the clean one") {
  const Framebuffer clean = frameOf("return scene {\n  text [[a\nb]],\n}\n");
  CHECK(frameOf("\xef\xbb\xbfreturn scene {\r\n\ttext [[a\r\nb]],\r\n}\r\n") == clean);
  CHECK(frameOf("#!/usr/bin/env heartloop\nreturn scene { text 'a\\r\\nb' }") == clean);
  CHECK(sceneError("\xef\xbb\xbf#!x\r\n\r\nreturn scene { sise = 1 }").starts_with("test.lua:3:"));
  CHECK(sceneError("\xff\xfer") == "test.lua: the file is saved as UTF-16; save it as UTF-8");
  CHECK(sceneError("return scene {\n  heart { si").starts_with("test.lua:2:"));
}

TEST_CASE("a scene's sources are its file and each one that it has named, loaded or not") {
  const ScratchFolder folder;
  savePng(Framebuffer({2, 2}), folder / "a.png");
  const Animation animation = loadScene(folder.write("s.lua", "return scene { image(t == 0 and 'a.png' or 'b.png') }"));
  using Files = std::vector<std::filesystem::path>;
  CHECK(animation.sources() == Files{folder / "a.png", folder / "s.lua"});
  CHECK_THROWS_AS(std::ignore = renderFrame(animation, 0.5, {2, 2}), Error);
  CHECK(animation.sources() == Files{folder / "a.png", folder / "b.png", folder / "s.lua"});
}

TEST_CASE("a file named with --set is looked for in the current folder") {
  const ScratchFolder here;
  const ScratchFolder there;
  Framebuffer red({2, 2});
  red.clear(colors::red);
  savePng(red, here / "p.png");
  const std::string scene = there.write("s.lua", "return scene { size = { 2, 2 }, image(param('photo', 'own.png')) }");
  REQUIRE(runHeartloop({scene, "--set", "photo=p.png", "-o", "out.png"}, here.path()).status == 0);
  CHECK(loadPicture(here / "out.png") == red);
}

TEST_CASE("a scene that is a link finds its files beside the link, or else beside its target") {
  const ScratchFolder here;
  const ScratchFolder there;
  std::filesystem::create_symlink(there.write("scène.lua", "return scene { image 'é.png' }"), here / "link.lua");
  for (const auto& [folder, color] : {std::pair(&there, colors::red), std::pair(&here, colors::white)}) {
    Framebuffer picture({2, 2});
    picture.clear(color);
    savePng(picture, *folder / "é.png");
    CHECK(renderFrame(loadScene(here / "link.lua"), 0, {2, 2}) == picture);
  }
}

TEST_CASE("a wrong scene option is refused with its name and its range") {
  const ScratchFolder folder;
  for (const Arguments& wrong : std::vector<Arguments>{{"--size", "0x0", "1 to 16384"},
                                                       {"--bpm", "nan", "1 to 600"},
                                                       {"--duration", "0", "0.02 to 3600"},
                                                       {"--color", "crimsn", "crimson"},
                                                       {"--background", "#12345", "#rrggbb"},
                                                       {"--samples", "0", "1 to 1024"},
                                                       {"--renderer", "gpu", "trace or raster"},
                                                       {"--set", "text", "NAME=VALUE"}}) {
    const Outcome outcome = runHeartloop({wrong[0], wrong[1], "-o", "a.png"}, folder.path());
    CAPTURE(outcome.err);
    CHECK(outcome.status == 2);
    CHECK((outcome.said(wrong[0]) && outcome.said(wrong[2])));
  }
  CHECK(folder.names().empty());
}

TEST_CASE("the built-in 2D scenes move, loop with no seam, and take a colour") {
  for (const std::string_view name : {"card", "confetti", "spinner", "wave"}) {
    CAPTURE(name);
    const BuiltinScene& scene = *std::ranges::find(builtinScenes(), name, &BuiltinScene::name);
    CHECK(!scene.description().empty());
    const auto frame = [&](double t, const SceneOptions& options = {}) {
      return frameOf(scene.source, {160, 120}, t, options);
    };
    CHECK(shareDiffering(frame(0), frame(0.5), 8) > 0.01);
    CHECK(shareDiffering(frame(0), frame(1 - 1e-6), 8) < 0.001);
    CHECK(shareDiffering(frame(0), frame(0, {.parameters = {{"color", "teal"}}}), 8) > 0.01);
  }
}
