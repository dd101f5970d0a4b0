#include <fmt/core.h>
#include <heartloop/formats/picture_file.h>

#include "window/viewing.h"

namespace heartloop::test {
namespace {

constexpr std::string_view blueScene = R"(return scene {
  size = {160, 120}, duration = 3, background = "blue", circle { radius = 0.2, at = {t - 0.5, -0.7} } })";

/// Whether the rows from `top` up to `bottom` come to be those of `expected`, whatever an overlay does elsewhere.
bool comesToShowRows(Viewing& viewing, Framebuffer expected, int top, int bottom) {
  const Rect rows{0, top, expected.width(), bottom};
  return eventually([&] { return viewing.look().view(rows) == expected.view(rows); });
}

bool comesToShowError(Viewing& viewing) {
  return eventually([&] {
    const Color color = toColor(viewing.look().row(7)[80]);
    return color.r > 0.5F && color.g < 0.2F && color.b < 0.3F;
  });
}

void saveByRenaming(const ScratchFolder& folder, std::string_view name, std::string_view content) {
  std::filesystem::rename(folder.write("new.tmp", content), folder / name);
}

}  // namespace

TEST_CASE("a save shows at the same place in the loop, however the editor writes") {
  Desktop desktop;
  Viewing viewing(desktop, {"scene.lua", "--at", "0.3"});
  REQUIRE(viewing.comesToShow(frameOf(orbitScene, 0.3)));

  viewing.folder.write("scene.lua", blueScene);
  CHECK(viewing.comesToShow(frameOf(blueScene, 0.3)));
  saveByRenaming(viewing.folder, "scene.lua", orbitScene);
  CHECK(viewing.comesToShow(frameOf(orbitScene, 0.3)));
  std::filesystem::rename(viewing.file, viewing.file + "~");
  viewing.folder.write("scene.lua", blueScene);
  CHECK(viewing.comesToShow(frameOf(blueScene, 0.3)));
}

TEST_CASE("a scene that is a link follows its target") {
  Desktop desktop;
  const ScratchFolder elsewhere;
  const ScratchFolder links;
  std::filesystem::create_symlink(elsewhere.write("real.lua", orbitScene), links / "link.lua");
  Viewing viewing(desktop, {links / "link.lua", "--at", "0"});
  REQUIRE(viewing.comesToShow(frameOf(orbitScene, 0)));
  saveByRenaming(elsewhere, "real.lua", blueScene);
  CHECK(viewing.comesToShow(frameOf(blueScene, 0)));
}

TEST_CASE("a file that the scene names is watched, even before it exists") {
  Desktop desktop;
  Viewing viewing(desktop, {"scene.lua", "--at", "0"});
  REQUIRE(viewing.comesToShow(frameOf(orbitScene, 0)));
  viewing.folder.write("scene.lua", R"(return scene { image { "photo.png", size = 9 } })");
  CHECK(viewing.comesToSay("photo.png"));

  for (const Color color : {colors::white, colors::red}) {
    Framebuffer photo({160, 120});
    photo.clear(color);
    savePng(photo, viewing.folder / "photo.png");
    CHECK(viewing.comesToShow(photo));
  }
}

TEST_CASE("after a broken save the last good version plays on, under the error") {
  Desktop desktop;
  Viewing viewing(desktop, {"scene.lua"});
  REQUIRE(viewing.moves());
  std::string_view complaint;

  SUBCASE("a mistake that stops it loading") {
    saveByRenaming(viewing.folder, "scene.lua", "return scene {\n heart { sise = 1 } }");
    complaint = "scene.lua:2";
  }
  SUBCASE("a mistake that only shows later in the loop") {
    viewing.folder.write("scene.lua", "if t > 0.1 then error('too late') end return scene {}");
    complaint = "too late";
  }
  CHECK(viewing.comesToSay(complaint));
  CHECK(comesToShowError(viewing));
  CHECK(viewing.moves());
  CHECK(viewing.look().row(119)[0] == 0xff204060);

  desktop.press("Home");
  viewing.folder.write("scene.lua", blueScene);
  CHECK(comesToShowRows(viewing, frameOf(blueScene, 0), 0, 60));
  desktop.press("q");
  const Outcome outcome = viewing.process.wait();
  CHECK(outcome.status == 0);
  CHECK(outcome.err.find(complaint) == outcome.err.rfind(complaint));
}

TEST_CASE("a save that never finishes loading does not hold up the one that mends it") {
  Desktop desktop;
  Viewing viewing(desktop, {"scene.lua", "--at", "0"});
  REQUIRE(viewing.comesToShow(frameOf(orbitScene, 0)));
  REQUIRE(viewing.fallsAsleep());
  viewing.folder.write("scene.lua", "while true do end");
  const auto idle = processorTime(viewing.process.id());
  REQUIRE(eventually([&] { return processorTime(viewing.process.id()) > idle + std::chrono::milliseconds(30); }));

  viewing.folder.write("scene.lua", blueScene);
  CHECK(viewing.comesToShow(frameOf(blueScene, 0)));
  CHECK(viewing.process.errSoFar() == "");  // The loop was stopped, and did not run to its time limit.
}

TEST_CASE("a scene that fails at the moment it opens on waits for a save") {
  Desktop desktop;
  Viewing viewing(desktop, {"scene.lua", "--at", "0.5"},
                  "if t > 0.1 then error('not UTF-8: \\xff') end return scene { size = {160, 120} }");
  CHECK(comesToShowError(viewing));
  viewing.folder.write("scene.lua", blueScene);
  CHECK(viewing.comesToShow(frameOf(blueScene, 0.5)));
}

TEST_CASE("arrow keys step round the loop, under a timeline that then goes") {
  Desktop desktop;
  Viewing viewing(desktop, {"scene.lua", "--at", "0", "--fps", "10"});
  REQUIRE(viewing.comesToShow(frameOf(orbitScene, 0)));
  for (const char* key : {"Right", "Right", "Right"}) desktop.press(key);
  CHECK(comesToShowRows(viewing, frameOf(orbitScene, 0.3), 0, 90));
  for (const char* key : {"Left", "Left", "Left", "Left"}) desktop.press(key);
  CHECK(eventually([&] { return viewing.look().row(119)[0] != 0xff204060; }));
  CHECK(viewing.comesToShow(frameOf(orbitScene, 0.9)));
  CHECK(viewing.fallsAsleep());
}

TEST_CASE("dragging scrubs, and play goes on afterwards") {
  Desktop desktop;
  Viewing viewing(desktop, {"scene.lua"});
  REQUIRE(viewing.moves());
  desktop.movePointer(100, 50);
  desktop.holdButton(true);
  for (const auto& [x, t] : {std::pair{40, 0.25}, std::pair{120, 0.75}, std::pair{300, 59.0 / 60}}) {
    desktop.movePointer(x, 50);
    CHECK(comesToShowRows(viewing, frameOf(orbitScene, t), 0, 90));
    CHECK(viewing.fallsAsleep());
  }
  desktop.holdButton(false);
  CHECK(viewing.moves());
}

TEST_CASE("s and g save what an export would, and overwrite nothing") {
  Desktop desktop;
  Viewing viewing(desktop, {"scene.lua", "--at", "0.25"});
  const ScratchFolder& folder = viewing.folder;
  folder.write("scene.png", "mine");
  folder.write("scene.gif", "mine too");
  REQUIRE(viewing.comesToShow(frameOf(orbitScene, 0.25)));

  // Quitting at once loses none of them.
  for (const char* key : {"h", "s", "s", "g", "q"}) desktop.press(key);
  const Outcome outcome = viewing.process.wait();
  CHECK(outcome.status == 0);
  CHECK(outcome.said("scene-2.gif"));
  REQUIRE(folder.names() ==
          Arguments{"scene-2.gif", "scene-2.png", "scene-3.png", "scene.gif", "scene.lua", "scene.png"});
  CHECK(readWholeFile(folder / "scene.png") == "mine");
  CHECK(readWholeFile(folder / "scene.gif") == "mine too");
  CHECK((loadPicture(folder / "scene-3.png") == frameOf(orbitScene, 0.25)));
  REQUIRE(runHeartloop({"scene.lua", "-o", "export.gif"}, folder.path()).status == 0);
  CHECK((readWholeFile(folder / "scene-2.gif") == readWholeFile(folder / "export.gif")));
}

TEST_CASE("a save that fails says why, and the window stays") {
  Desktop desktop;
  Viewing viewing(desktop, {"--size", "160x120"});
  REQUIRE(viewing.moves());
  std::filesystem::remove_all(viewing.folder.path());
  desktop.press("s");
  CHECK(viewing.comesToSay("heart.png"));
  CHECK(viewing.moves());
}

TEST_CASE("reloads and resizes do not make it grow") {
  Desktop desktop;
  // AddressSanitizer would otherwise hold on to what is freed.
  Viewing viewing(desktop, {"scene.lua", "--at", "0"}, orbitScene, {"ASAN_OPTIONS=quarantine_size_mb=0"});
  REQUIRE(viewing.comesToShow(frameOf(orbitScene, 0)));
  const pid_t process = viewing.process.id();

  const auto usageAfter = [&](int rounds) {
    for (int round = 0; round < rounds; ++round) {
      const Size size = round % 2 == 0 ? Size{300, 280} : Size{120, 100};
      saveByRenaming(viewing.folder, "scene.lua", fmt::format("return scene {{ background = '#{:06x}' }}", round));
      desktop.resize(viewing.window(), size);
      REQUIRE(eventually([&] { return viewing.look().row(0)[0] == (0xff000000 | round); }));
    }
    REQUIRE(viewing.fallsAsleep());
    const std::filesystem::directory_iterator files(fmt::format("/proc/{}/fd", process));
    return std::pair{statusOf(process, "VmRSS"), std::distance(files, {})};
  };
  const auto [kilobytes, files] = usageAfter(20);
  const auto [laterKilobytes, laterFiles] = usageAfter(100);
  CHECK(laterKilobytes < kilobytes + 8000);
  CHECK(laterFiles == files);
}

}  // namespace heartloop::test
