/// The source keeps to the layers that docs/architecture.md describes.
#include <doctest/doctest.h>

#include <map>
#include <set>
#include <sstream>

#include "support/process.h"

namespace {

namespace fs = std::filesystem;
using Names = std::set<std::string>;

/// Calls `visit(folder, included)` for each #include under `root`.
void forEachInclude(const fs::path& root, const auto& visit) {
  for (const auto& entry : fs::recursive_directory_iterator(root)) {
    const fs::path relative = entry.path().lexically_relative(root);
    if (!entry.is_regular_file() || !relative.has_parent_path()) continue;
    std::istringstream source(heartloop::test::readWholeFile(entry.path()));
    for (std::string line; std::getline(source, line);) {
      if (!line.starts_with("#include ")) continue;
      INFO(entry.path().string(), ": ", line);
      visit(relative.begin()->string(), line.substr(10, line.find_first_of("\">", 10) - 10));
    }
  }
}

}  // namespace

TEST_CASE("a folder includes only from the folders beneath it") {
  const std::map<std::string, Names> uses = {
      {"core", {}},
      {"draw", {"core"}},
      {"text", {"core", "draw", "formats"}},
      {"formats", {"core"}},
      {"world", {"core", "draw"}},
      {"trace", {"core", "draw", "world"}},
      {"raster", {"core", "draw", "world", "trace"}},
      {"script", {"core", "draw", "text", "formats", "world", "trace", "raster"}},
      {"window", {"core"}},
      {"play", {"core", "draw", "text", "formats", "window"}},
      {"app", {"core", "draw", "text", "formats", "world", "script", "window", "play"}},
  };
  for (const char* root : {"src", "include/heartloop"}) {
    forEachInclude(root, [&](const std::string& folder, std::string included) {
      if (included.starts_with("heartloop/")) included.erase(0, included.find('/') + 1);
      const std::string used = included.substr(0, included.find('/'));
      if (used != folder && uses.contains(used)) CHECK(uses.at(folder).contains(used));
    });
  }
}

TEST_CASE("public headers show no outside library but glm") {
  forEachInclude("include/heartloop", [](const std::string&, const std::string& included) {
    const bool standard = included.find_first_of("./") == std::string::npos;
    CHECK((standard || included.starts_with("heartloop/") || included.starts_with("glm/")));
  });
}
