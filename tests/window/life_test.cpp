#include <fmt/core.h>

#include <csignal>

#include "window/viewing.h"

namespace heartloop::test {

TEST_CASE("the close button, q and Esc end it with status 0 and no message") {
  Desktop desktop;
  for (const std::string_view way : {"button", "q", "Escape"}) {
    Viewing viewing(desktop, {"scene.lua"});
    REQUIRE(viewing.moves());
    way == "button" ? desktop.askToClose(viewing.window()) : desktop.press(way.data());
    const Outcome outcome = viewing.process.wait();
    CHECK(outcome.status == 0);
    CHECK(outcome.err == "");
  }
}

TEST_CASE("losing the display is an error, not a crash") {
  Desktop desktop;
  Viewing viewing(desktop, {"scene.lua"});
  REQUIRE(viewing.moves());
  desktop.disconnect(viewing.window());
  const Outcome outcome = viewing.process.wait();
  CHECK(outcome.status == 1);
  CHECK(outcome.said("connection to the display was lost"));
}

TEST_CASE("the window manager is told who owns the window") {
  Desktop desktop;
  Viewing viewing(desktop, {"scene.lua"});
  const Desktop::Id window = viewing.window();
  CHECK(desktop.text(window, "_NET_WM_NAME") == "scene - heartloop");
  const std::vector<unsigned long> icon = desktop.numbers(window, "_NET_WM_ICON");
  REQUIRE(icon.size() > 2);
  CHECK(icon.size() == 2 + icon[0] * icon[1]);
  CHECK(desktop.text(window, "WM_CLASS").starts_with("heartloop"));
  CHECK(desktop.text(window, "WM_CLIENT_MACHINE") != "");
  CHECK(desktop.numbers(window, "_NET_WM_PID").at(0) == viewing.process.id());
}

TEST_CASE("paused or out of sight, it sleeps") {
  Desktop desktop;
  Viewing viewing(desktop, {"scene.lua"});
  const Desktop::Id window = viewing.window();
  Desktop::Id cover = 0;
  const std::function<void(bool)> ways[] = {
      [&](bool) { desktop.press("space"); },
      [&](bool away) { desktop.map(window, !away); },
      [&](bool away) { desktop.markMinimised(window, away); },
      [&](bool away) { away ? void(cover = desktop.makeWindow(Rect::of(Desktop::screen))) : desktop.destroy(cover); },
  };
  REQUIRE(viewing.moves());
  for (const auto& putAway : ways) {
    putAway(true);
    CHECK(viewing.fallsAsleep());
    putAway(false);
    CHECK(viewing.moves());
  }
}

TEST_CASE("full screen works with no window manager") {
  Desktop desktop;
  Viewing viewing(desktop, {"scene.lua", "--at", "0", "--fullscreen"});
  CHECK(viewing.comesToShow(frameOf(orbitScene, 0, Desktop::screen)));
  desktop.press("f");
  CHECK(viewing.comesToShow(frameOf(orbitScene, 0)));
  desktop.press("f");
  CHECK(viewing.comesToShow(frameOf(orbitScene, 0, Desktop::screen)));
}

TEST_CASE("a window manager is asked for full screen, and its close button works") {
  Desktop desktop;
  Viewing viewing(desktop, {"scene.lua", "--at", "0"});
  const Desktop::Id window = viewing.window();
  const Process manager({"env", "DISPLAY=" + desktop.name(), "HOME=" + viewing.folder.path().string(), "openbox"});
  REQUIRE(eventually([&] { return desktop.numbers(desktop.root(), "_NET_CLIENT_LIST") == std::vector{window}; }));
  REQUIRE(viewing.comesToShow(frameOf(orbitScene, 0)));
  desktop.focus(window);

  desktop.press("f");
  CHECK(viewing.comesToShow(frameOf(orbitScene, 0, Desktop::screen)));
  desktop.press("f");
  CHECK(viewing.comesToShow(frameOf(orbitScene, 0)));
  desktop.hold("Alt_L", true);
  desktop.press("F4");
  CHECK(viewing.process.wait().status == 0);
}

TEST_CASE("it draws in the windows that XScreenSaver gives it") {
  Desktop desktop;
  const Desktop::Id saver = desktop.makeWindow({0, 0, 200, 100});
  const Desktop::Id preview = desktop.makeWindow({200, 100, 290, 220});
  const std::string inHex = fmt::format("XSCREENSAVER_WINDOW={:#X}", saver);

  SUBCASE("the saver's window, until SIGTERM") {
    for (const std::string& variable : {inHex, fmt::format("XSCREENSAVER_WINDOW={}", saver)}) {
      desktop.paintWhite(saver, {0, 0, 200, 100});
      Viewing viewing(desktop, {"-root", "--scene", "scene.lua", "--at", "0.5"}, orbitScene, {variable});
      viewing.id = saver;
      CHECK(viewing.comesToShow(frameOf(orbitScene, 0.5, {200, 100})));
      kill(viewing.process.id(), SIGTERM);
      CHECK(viewing.process.wait().err == "");
    }
  }
  SUBCASE("the preview's window wins, is followed through a resize, and takes heartloop with it") {
    Viewing viewing(desktop, {"scene.lua", "--at", "0.5", "--root", "-window-id", fmt::format("{:#x}", preview)},
                    orbitScene, {inHex});
    viewing.id = preview;
    CHECK(viewing.comesToShow(frameOf(orbitScene, 0.5, {90, 120})));
    desktop.resize(preview, {160, 120});
    CHECK(viewing.comesToShow(frameOf(orbitScene, 0.5)));
    desktop.destroy(preview);
    CHECK(viewing.process.wait().status == 0);
  }
  SUBCASE("with no saver, the root window") {
    desktop.destroy(saver);
    desktop.destroy(preview);
    Viewing viewing(desktop, {"scene.lua", "--at", "0.5", "--root"}, orbitScene, {"XSCREENSAVER_WINDOW="});
    viewing.id = desktop.root();
    CHECK(viewing.comesToShow(frameOf(orbitScene, 0.5, Desktop::screen)));
  }
  SUBCASE("a window that does not exist") {
    const Outcome outcome = Viewing(desktop, {"--window-id", "0x7654321"}).process.wait();
    CHECK(outcome.status == 1);
    CHECK(outcome.said("no window 0x7654321"));
    CHECK(runHeartloop({"--window-id", "left"}).status == 2);
  }
}

}  // namespace heartloop::test
