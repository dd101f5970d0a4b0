#include <heartloop/formats/picture_file.h>
#include <heartloop/play/numbered_pictures.h>

#include "support/exports.h"
#include "support/pixels.h"

using namespace heartloop;
using namespace heartloop::test;

namespace {

void savePlain(const std::string& file, Color color, Size size = {8, 4}) {
  Framebuffer picture(size);
  picture.clear(color);
  savePng(picture, file);
}

/// The first shell example in the manual that holds `words`.
std::string recipeWith(std::string_view words) {
  const std::string manual = readWholeFile("docs/export.md");
  const std::size_t at = manual.find(words);
  REQUIRE(at != std::string::npos);
  const std::size_t start = manual.rfind("```sh\n", at) + 6;
  return manual.substr(start, manual.find("```", at) - start);
}

}  // namespace

TEST_CASE("numbered pictures play in order from any number, one a frame") {
  const ScratchFolder folder;
  for (int number = 98; number < 147; ++number)
    savePlain(folder / (std::to_string(number) + ".PNG"), Color::hex(number));
  const Animation pictures = numberedPictures(folder / "%d.PNG", 7);
  CHECK(pictures.size == Size{8, 4});
  CHECK(pictures.duration.count() == 7);
  for (int index = 0; index < 49; ++index)
    CHECK(renderFrame(pictures, index / 49.0, {8, 4}).row(3)[7] == 0xff000062 + index);
}

TEST_CASE("at another size, numbered pictures are upright, centred and whole") {
  const ScratchFolder folder;
  save(painted({8, 4}, [](float, float y, float) { return y < 2 ? colors::red : colors::white; }), folder / "0.png");
  const Animation pictures = numberedPictures(folder / "%d.png", 50);
  for (const int side : {4, 16}) {
    const Framebuffer frame = renderFrame(pictures, 0, {side, side});
    CHECK(inkBounds(frame) == Rect{0, side / 4, side, side * 3 / 4});
    CHECK(frame.row(side / 4)[0] == 0xffff0000);
  }
}

TEST_CASE("a gap or a change of size among numbered pictures is an error that names the file") {
  const ScratchFolder folder;
  const auto failure = [&] { return errorFrom([&] { (void)gifOf(numberedPictures(folder / "f%02d.png", 50)); }); };
  CHECK(mentions(failure(), "no picture is named like"));
  savePlain(folder / "f01.png", colors::red);
  savePlain(folder / "f03.png", colors::red);
  CHECK(mentions(failure(), "f02.png is missing"));
  savePlain(folder / "f02.png", colors::red, {8, 5});
  CHECK(mentions(failure(), "f02.png is 8x5"));
}

TEST_CASE("frames that are left from a longer loop are pointed out") {
  const ScratchFolder folder;
  std::string said;
  save(swirl({4, 4}), folder / "%d.png", {.fps = 3});
  save(swirl({4, 4}), folder / "%d.png", {.fps = 2, .note = [&](std::string_view line) { said += line; }});
  CHECK(mentions(said, "2.png is left from a longer loop"));
}

TEST_CASE("the manual's recipe for GNU parallel survives a killed slice, and gives the GIF of a single run") {
  const ScratchFolder folder;
  folder.write("scene.lua", R"(return scene {
    duration = 2, size = {48, 48}, background = "transparent", heart { size = 0.5 + 0.3 * beat(t), fill = hsv(360 * t, 1, 1) } })");

  // The first try at the second slice dies when it has written some of its frames.
  const std::string killer = R"(#!/bin/sh
    case "$*" in *25:50*) if mkdir killed 2>/dev/null; then "$REAL" scene.lua --frames 25:31 -o frames/%04d.png; kill -9 $$; fi; esac
    exec "$REAL" "$@")";
  std::filesystem::permissions(folder.write("heartloop", killer), std::filesystem::perms::owner_all);
  outputOf({"env", "REAL=" + program(), "HOME=" + folder.path().string(), "sh", "-ec",
            "PATH=$PWD:$PATH\n" + recipeWith("parallel --retries") + recipeWith("-o loop.gif")},
           folder.path());
  CHECK(std::filesystem::exists(folder / "killed"));

  outputOf({program(), "scene.lua", "-o", "single.gif"}, folder.path());
  CHECK((readWholeFile(folder / "loop.gif") == readWholeFile(folder / "single.gif")));
}
