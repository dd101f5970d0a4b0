/// heartloop at work in a window, and what it ought to show.
#pragma once

#include <doctest/doctest.h>
#include <heartloop/script/scene.h>

#include "support/pixels.h"
#include "window/desktop.h"

namespace heartloop::test {

/// It moves, reaches every edge at any size, and has colours that show swapped channels.
inline constexpr std::string_view orbitScene = R"(return scene {
  size = {160, 120}, background = "#204060",
  rect { size = {900, 0.3}, fill = linear { from = {-1, 0}, to = {1, 0}, "orange", "teal" } },
  heart { size = 0.3, fill = "crimson", at = {0.5 * math.cos(2 * math.pi * t), 0.5 * math.sin(2 * math.pi * t)} },
})";

inline Framebuffer overBlack(Framebuffer picture) {
  for (int y = 0; y < picture.height(); ++y) {
    for (Pixel& pixel : picture.row(y)) pixel = over(pixel, toPixel(colors::black));
  }
  return picture;
}

inline Framebuffer frameOf(std::string_view scene, double t, Size size = {160, 120}) {
  return overBlack(renderFrame(sceneFromSource(scene, "scene"), t, size));
}

/// Runs heartloop in a new folder, which holds scene.lua.
struct Viewing {
  Viewing(Desktop& desktop, const Arguments& arguments, std::string_view scene = orbitScene,
          const Arguments& variables = {})
      : desktop(desktop),
        file(folder.write("scene.lua", scene)),
        process(command(arguments, variables), folder.path()) {}

  [[nodiscard]] Arguments command(const Arguments& arguments, const Arguments& variables) const {
    Arguments words{"env", "DISPLAY=" + desktop.name()};
    words.insert(words.end(), variables.begin(), variables.end());
    words.push_back(program());
    words.insert(words.end(), arguments.begin(), arguments.end());
    return words;
  }

  Desktop::Id window() { return id = id != 0 ? id : desktop.findWindow(); }
  Framebuffer look() { return desktop.look(window()); }

  [[nodiscard]] bool comesToShow(const Framebuffer& expected, int tolerance = 0) {
    return eventually([&] {
      const Framebuffer seen = look();
      return seen.size() == expected.size() && shareDiffering(seen, expected, tolerance) == 0;
    });
  }

  /// Whether it goes on to show several different pictures.
  [[nodiscard]] bool moves() {
    Framebuffer last = look();
    int changes = 0;
    return eventually([&] {
      Framebuffer seen = look();
      changes += int(seen != last);
      last = std::move(seen);
      return changes >= 5;
    });
  }

  [[nodiscard]] bool fallsAsleep() const {
    return eventually([&] { return sleeps(process.id()); });
  }

  [[nodiscard]] bool comesToSay(std::string_view words) const {
    return eventually([&] { return process.errSoFar().find(words) != std::string::npos; });
  }

  Desktop& desktop;
  ScratchFolder folder;
  std::string file;
  Process process;
  Desktop::Id id = 0;
};

}  // namespace heartloop::test
