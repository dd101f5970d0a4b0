#include <doctest/doctest.h>

#include "support/process.h"

using namespace heartloop::test;

TEST_CASE("a frame that would take hours ends at the time limit, and harms no file") {
  const char* const mirrors = R"(return scene { world {
    samples = 1024, bounces = 32, light { radius = 1 },
    sphere { radius = 9, material = { reflect = 1, blur = 1, transmit = 1, ior = 1.5 } },
    sphere { radius = 10, material = { reflect = 1, blur = 1 } } } })";
  const char* const veils = R"(local veils = rect { size = 9, fill = radial { "#ff000010", "#00ff0010" } }
    for i = 1, 14 do veils = { veils, veils } end )";
  const ScratchFolder folder;
  const std::string old = folder.write("old.gif", "precious");
  for (const std::string& source :
       {std::string(mirrors), veils + std::string("return scene { size = { 2000, 2000 }, veils }"),
        veils + std::string("return scene { world { sphere { material = drawing { size = 2000, veils } } } }")}) {
    folder.write("slow.lua", source);
    const Outcome outcome = runHeartloop({"slow.lua", "--time-limit", "0.2", "-o", old}, folder.path());
    CAPTURE(outcome.err);
    CHECK(outcome.status == 1);
    CHECK(outcome.said("slow.lua: a frame is past its time limit of 0.2 seconds"));
  }
  CHECK(readWholeFile(old) == "precious");
  CHECK(folder.names().size() == 2);
}

TEST_CASE("the time limit is for each frame, and not for the whole export") {
  const ScratchFolder folder;
  folder.write("many.lua", "for i = 1, 1e6 do end return scene { size = { 8, 8 }, duration = 6 }");
  CHECK(runHeartloop({"many.lua", "--time-limit", "0.4", "--threads", "1", "-o", "a.gif"}, folder.path()).status == 0);
}
