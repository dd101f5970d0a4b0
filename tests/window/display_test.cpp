#include <heartloop/formats/picture_file.h>

#include <csignal>
#include <fstream>
#include <random>
#include <sstream>

#include "window/viewing.h"

namespace heartloop::test {
namespace {

/// The shared memory segments that `process` made, and that still exist.
int segmentsMadeBy(pid_t process) {
  std::ifstream table("/proc/sysvipc/shm");
  int count = 0;
  for (std::string row; std::getline(table, row);) {
    std::string field;
    std::istringstream(row) >> field >> field >> field >> field >> field;
    count += int(field == std::to_string(process));
  }
  return count;
}

/// Steps through both buffers, so that whole frames and changed parts are both sent.
void checkPictures(Viewing& viewing, int tolerance = 0) {
  REQUIRE(viewing.comesToShow(frameOf(orbitScene, 0.25), tolerance));
  viewing.desktop.press("h");
  CHECK(eventually([&] { return shareDiffering(viewing.look(), frameOf(orbitScene, 0.25), 20) > 0.1; }));
  viewing.desktop.press("h");
  CHECK(viewing.comesToShow(frameOf(orbitScene, 0.25), tolerance));
  viewing.desktop.press("space");
  CHECK(viewing.moves());
}

}  // namespace

TEST_CASE("a window opened at a moment shows exactly the exported PNG") {
  Desktop desktop;
  for (const char* background : {"#123456", "transparent"}) {
    Arguments arguments{"--at", "0.123", "--size", "333x217", "--background", background};
    Viewing viewing(desktop, arguments);
    arguments.insert(arguments.end(), {"-o", viewing.folder / "still.png"});
    REQUIRE(runHeartloop(arguments).status == 0);
    CHECK(viewing.comesToShow(overBlack(loadPicture(viewing.folder / "still.png"))));
    desktop.press("q");
    CHECK(viewing.process.wait().status == 0);
  }
}

TEST_CASE("the picture is the same with shared memory and without") {
  const Arguments arguments{"scene.lua", "--at", "0.25"};
  SUBCASE("two segments serve a local server") {
    Desktop desktop;
    Viewing viewing(desktop, arguments);
    checkPictures(viewing);
    CHECK(segmentsMadeBy(viewing.process.id()) == 2);
  }
  SUBCASE("a server without MIT-SHM") {
    Desktop desktop(24, {"-extension", "MIT-SHM"});
    REQUIRE(!desktop.hasExtension("MIT-SHM"));
    Viewing viewing(desktop, arguments);
    checkPictures(viewing);
  }
  SUBCASE("a server that offers MIT-SHM but refuses to attach, as it does over a network") {
    Desktop desktop(24, {"-listen", "tcp"});
    Viewing viewing(desktop, arguments, orbitScene, {"DISPLAY=127.0.0.1" + desktop.name()});
    checkPictures(viewing);
    CHECK(segmentsMadeBy(viewing.process.id()) == 0);
  }
}

TEST_CASE("a server without the Present extension plays by a timer") {
  Desktop desktop(24, {"-screen", "1", "400x300x24", "+xinerama"});
  REQUIRE(!desktop.hasExtension("Present"));
  Viewing viewing(desktop, {"scene.lua", "--at", "0.25"});
  checkPictures(viewing);
}

TEST_CASE("colours are right at depths 16 and 30") {
  for (const Arguments& options : {Arguments{}, Arguments{"-extension", "MIT-SHM"}}) {
    for (const auto& [depth, tolerance] : {std::pair{16, 4}, std::pair{30, 0}}) {
      Desktop desktop(depth, options);
      Viewing viewing(desktop, {"scene.lua", "--at", "0.25"});
      checkPictures(viewing, tolerance);
    }
  }
}

TEST_CASE("a display with a palette is refused") {
  Desktop desktop(8);
  const Outcome outcome = Viewing(desktop, {}).process.wait();
  CHECK(outcome.status == 1);
  CHECK(outcome.said("true colour"));
}

TEST_CASE("a playing window only ever shows whole frames of the loop") {
  Desktop desktop;
  std::vector<Framebuffer> frames(12);
  for (int frame = 0; frame < 12; ++frame) frames[frame] = frameOf(orbitScene, frame / 12.0);
  Viewing viewing(desktop, {"scene.lua", "--duration", "0.2"});
  REQUIRE(viewing.moves());

  std::vector<bool> seen(frames.size());
  CHECK(eventually([&] {
    const auto match = std::ranges::find(frames, viewing.look());
    REQUIRE((match != frames.end()));
    seen[match - frames.begin()] = true;
    return std::ranges::count(seen, false) == 0;
  }));
}

TEST_CASE("only what changes is sent, until the window is uncovered") {
  Desktop desktop;
  Viewing viewing(desktop, {"scene.lua"});
  REQUIRE(viewing.moves());
  desktop.paintWhite(viewing.window(), {0, 0, 4, 4});
  REQUIRE(viewing.moves());
  CHECK(viewing.look().row(1)[1] == 0xffffffff);

  desktop.destroy(desktop.makeWindow({0, 0, 160, 60}));
  CHECK(eventually([&] { return viewing.look().row(1)[1] == 0xff204060; }));
}

TEST_CASE("a storm of resizes, down to one pixel, leaves no flicker and no stale edge") {
  Desktop desktop;
  Viewing viewing(desktop, {"scene.lua", "--at", "0.25"});
  REQUIRE(viewing.comesToShow(frameOf(orbitScene, 0.25)));
  std::mt19937 random(1);
  const auto anySize = [&](int least) { return Size{int(random() % 200) + least, int(random() % 200) + least}; };

  // A flash of bare window would take the gradient away from the middle, or put black at a corner.
  for (int resize = 0; resize < 200; ++resize) {
    desktop.resize(viewing.window(), {2 * int(random() % 10) + 150, 2 * int(random() % 10) + 110});
    const Framebuffer seen = viewing.look();
    REQUIRE(seen.row(0)[0] == 0xff204060);
    REQUIRE(seen.row(seen.height() / 2)[seen.width() / 2] != 0xff204060);
  }
  for (const Size last : {Size{1, 1}, Size{399, 1}, Size{1, 299}, Size{257, 129}}) {
    for (int resize = 0; resize < 200; ++resize) desktop.resize(viewing.window(), anySize(1));
    desktop.resize(viewing.window(), last);
    CHECK(viewing.comesToShow(frameOf(orbitScene, 0.25, last)));
  }
  CHECK(segmentsMadeBy(viewing.process.id()) <= 2);
}

TEST_CASE("kill -9 leaves no shared memory") {
  Desktop desktop;
  Viewing viewing(desktop, {"scene.lua"});
  REQUIRE(viewing.moves());
  const pid_t process = viewing.process.id();
  REQUIRE(segmentsMadeBy(process) == 2);
  kill(process, SIGKILL);
  viewing.process.wait();
  CHECK(eventually([&] { return segmentsMadeBy(process) == 0; }));
}

TEST_CASE("with no display, one line says so and points to -o") {
  const Outcome outcome = runHeartloop({});
  CHECK(outcome.status == 1);
  CHECK(outcome.said("DISPLAY"));
  CHECK(outcome.said("-o"));
  CHECK(std::ranges::count(outcome.err, '\n') == 1);
}

}  // namespace heartloop::test
