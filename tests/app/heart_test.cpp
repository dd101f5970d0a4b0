#include <doctest/doctest.h>
#include <heartloop/formats/picture_file.h>

#include "support/pixels.h"
#include "support/process.h"

using namespace heartloop;
using namespace heartloop::test;

namespace {

Framebuffer still(Arguments arguments) {
  const ScratchFolder folder;
  arguments.insert(arguments.end(), {"-o", folder / "still.png"});
  const Outcome outcome = runHeartloop(arguments);
  REQUIRE_MESSAGE(outcome.status == 0, outcome.err);
  return loadPicture(folder / "still.png");
}

}  // namespace

TEST_CASE("the heart swells by a tenth each way, squashes, and changes colour") {
  std::vector<int> widths, heights, greens;
  std::vector<double> shapes;
  for (const char* at : {"0", "0.06", "0.12", "0.24"}) {
    const Framebuffer frame = still({"--text", "", "--background", "transparent", "--at", at});
    const Rect ink = inkBounds(frame);
    widths.push_back(ink.width());
    heights.push_back(ink.height());
    shapes.push_back(double(ink.width()) / ink.height());
    greens.push_back(int(frame.row(270)[320] >> 8 & 255));
  }
  CHECK(std::ranges::max(widths) > 1.1 * std::ranges::min(widths));
  CHECK(std::ranges::max(heights) > 1.1 * std::ranges::min(heights));
  CHECK(std::ranges::max(shapes) > 1.05 * std::ranges::min(shapes));
  CHECK(std::ranges::max(greens) > 20 + std::ranges::min(greens));
}

TEST_CASE("nothing of the heart or its words is cut off, at any size") {
  for (const char* size : {"32x32", "90x700", "700x90", "641x480"}) {
    for (const char* text : {"LOVE", "WWWWW", "Happy birthday to the very best mum in the whole wide world!"}) {
      const Framebuffer frame = still({"--size", size, "--text", text, "--background", "transparent", "--at", "0.13"});
      const Rect ink = inkBounds(frame);
      CHECK(intersect(ink, {1, 1, frame.width() - 1, frame.height() - 1}) == ink);
      CHECK(ink.height() > 0.7 * frame.size().shorterSide());
    }
  }
}

TEST_CASE("the heart's options reach it, however they are spelled") {
  const Framebuffer plain = still({"--size", "64x48"});
  CHECK(still({"HEART", "--size=64×48", "--color", "#F00", "--set", "text=LOVE"}) == plain);
  CHECK(still({"--size", "64X48", "--text="}) == still({"--size", "64x48", "--text", ""}));
  CHECK(still({"--size", "64x48", "--text", "-root"}) != plain);

  const Framebuffer blue = still({"--color", "Blue", "--background", "ffeedd"});
  CHECK(blue.row(0)[0] == 0xffffeedd);
  CHECK((blue.row(270)[320] & 255) > 3 * (blue.row(270)[320] >> 16 & 255));
}

TEST_CASE("every printed scene draws what the built-in one draws") {
  const ScratchFolder folder;
  for (const char* name : {"heart", "spinner"}) {
    const std::string file = folder.write("mine.lua", runHeartloop({"--print", name}).out);
    CHECK(shareDiffering(still({file, "--at", "0.2"}), still({name, "--at", "0.2"}), 2) < 0.0005);
  }
}
