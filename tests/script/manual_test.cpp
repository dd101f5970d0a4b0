#include <doctest/doctest.h>
#include <heartloop/formats/picture_file.h>

#include "support/pixels.h"
#include "support/process.h"
#include "support/scenes.h"

using namespace heartloop;
using namespace heartloop::test;

TEST_CASE("every Lua example in the manual draws something") {
  // The files that examples may name.
  const ScratchFolder folder;
  REQUIRE(run({"convert", "-size", "64x48", "gradient:gold-teal", "-write", "photo.png", "photo.jpg"}, folder.path())
              .status == 0);
  folder.write("model.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n");

  std::vector<std::filesystem::path> pages;
  for (const char* place : {".", "docs"}) {
    for (const auto& entry : std::filesystem::directory_iterator(place)) {
      if (entry.path().extension() == ".md") pages.push_back(entry);
    }
  }
  int examples = 0;
  for (const std::filesystem::path& page : pages) {
    const std::string text = readWholeFile(page);
    for (std::size_t start = 0; (start = text.find("```lua\n", start)) != std::string::npos; ++examples) {
      start = text.find('\n', start);
      // Blank lines before it give errors the page's own line numbers.
      const std::string source = std::string(std::count(text.data(), text.data() + start, '\n'), '\n') +
                                 text.substr(start, text.find("```", start) - start);
      INFO(page.native(), " line ", source.find_first_not_of('\n') + 1);
      const Animation animation = loadScene(folder.write("example.lua", source));
      bool drew = false;
      for (const double t : {0.0, 0.6}) {
        const Framebuffer frame = renderFrame(animation, t, {64, 48});
        drew |= !inkBounds(frame, frame.row(0)[0]).empty();
      }
      CHECK(drew);
    }
  }
  CHECK(examples >= 7);
}
