#include <doctest/doctest.h>

#include <semaphore>
#include <thread>

#include "support/pixels.h"
#include "support/process.h"
#include "support/scenes.h"

using namespace heartloop;
using namespace heartloop::test;

TEST_CASE("a scene cannot run programs, open files or load code") {
  CHECK(printedBy("print(os, io, require, package, debug, load, loadfile, dofile, string.dump)") ==
        "nil\tnil\tnil\tnil\tnil\tnil\tnil\tnil\tnil");
  CHECK(sceneError("os.execute('true')").ends_with("a scene cannot run programs, load code or open files"));
  CHECK(sceneError("\x1bLua").find("binary chunk") != std::string::npos);
}

TEST_CASE("a stop interrupts a script wherever it lingers") {
  // The time limit is checked in the same places, and would take seconds for each.
  for (const std::string lingering : {
           "while true do end",
           "while true do pcall(function() while true do end end) end",
           "while true do xpcall(function() while true do end end, function() while true do end end) end",
           "xpcall(error, function() while true do end end)",
           "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
           R"(coroutine.wrap(function()
                local x <close> = setmetatable({}, { __close = function() while true do end end })
                while true do pcall(function() while true do end end) end
              end)())",
           "local x <close> = setmetatable({}, { __close = function() while true do end end }); while true do end",
           "string.find(('a'):rep(300), ('a*'):rep(30) .. 'b')",
           "while true do pcall(string.gsub, ('a'):rep(300), ('.-'):rep(30) .. 'b', '') end",
           "table.sort({ 1, 2 }, function() while true do end end)",
           "local long = ('\\0'):rep(1e6); while long <= long do end",
           "return scene { curve { function() while true do end end } }",
       }) {
    CAPTURE(lingering);
    std::stop_source source;
    std::binary_semaphore started(0);
    const std::jthread stopper([&] {
      started.acquire();
      std::this_thread::sleep_for(std::chrono::milliseconds(15));
      source.request_stop();
    });
    const Animation animation = sceneFromSource("if t == 0 then return scene {} end print() " + lingering, "test.lua",
                                                {.warn = [&](std::string_view) { started.release(); }});
    Canvas canvas({8, 8}, source.get_token());
    CHECK_THROWS_AS(animation.draw(canvas, 0.5), Cancelled);
  }
}

TEST_CASE("an endless loop inside pcall ends at the time limit") {
  CHECK(sceneError("\nwhile true do pcall(function() while true do end end) end")
            .starts_with("test.lua:2: the scene ran past its time limit"));
}

TEST_CASE("a time limit that passes while nodes are read names the line of one") {
  // All the lists are inside the group, so it makes no difference in which of them the time runs out.
  const std::string error = sceneError(R"(local slow = {}
    for i = 1, 1e6 do slow[i] = false end
    for i = 1, 18 do slow = { slow, slow } end local all = group { slow }
    return scene { all })");
  CAPTURE(error);
  CHECK(error.starts_with("test.lua:3: group: the scene ran past its time limit"));
}

TEST_CASE("running out of memory names the line, and prints nothing twice") {
  int printed = 0;
  CHECK(sceneError("print()\nlocal s = ('x'):rep(1e7)\ns = s .. s\nprint()",
                   {.warn = [&](std::string_view) { ++printed; }})
            .starts_with("test.lua:3: the scene is past its memory limit"));
  CHECK(printed == 1);
}

TEST_CASE("work without end is refused at once") {
  for (const auto& [source, words] : std::initializer_list<std::pair<std::string, std::string>>{
           {"local function f() return 1 + f() end f()", "stack overflow"},
           {"local function f() return ('a'):gsub('a', f) end f()", "stack overflow"},
           {"local g = group {}; g[1] = g; return scene { g }", "hold itself"},
           {"local list = {}; list[1] = list; return scene { list }", "hold itself"},
           {"local c = circle {}; c.clip = c; return scene { c }", "hold itself"},
           {"local list = {}; for i = 1, 60 do list = { list, list } end return scene { list }", "nodes and lists"},
           {"local g = heart { size = 100 }; for i = 1, 20 do g = { g, g } end return scene { g }", "MB of outlines"},
           {"local w = world {}; for i = 1, 20 do w = { w, w } end return scene { w }", "100 worlds"},
           {"local s = {} for i = 1, 999 do s[i] = plane {} end for i = 1, 10 do s = { s, s } end "
            "return scene { world { s } }",
            "3D nodes"},
           {"return scene { text(('a'):rep(1e4)) }", "limit of 5000 characters"},
           {"local s = ('x'):rep(1e10)", "memory limit"},
           {"local s = 'x' while true do s = s .. s end", "memory limit"},
           {"table.move({}, 1, 1e15, 2)", "items at once"},
           {"table.concat(setmetatable({}, { __index = rawlen }), '', 1, 1e15)", "items at once"},
           {"table.insert(setmetatable({}, { __len = function() return 1e15 end }), 1, 1)", "__len"},
           {"setmetatable({}, { __gc = function() while true do end end })", "__gc"},
           {"while true do print() end", "lines"},
           {"return " + std::string(5000, '{'), "overflow"}}) {
    const std::string error = sceneError(source);
    CAPTURE(error);
    CHECK(error.find(words) != std::string::npos);
  }
  CHECK_THROWS_WITH_AS(drawLayers("path { ('M0 0h1'):rep(1e5), stroke = 'red', width = 999 }"),
                       doctest::Contains("joins and caps"), Error);
  CHECK(printedBy("print(#string.rep('', 1e15))") == "0");
}

TEST_CASE("10 GB of strings end in an error, in bounded memory") {
  const ScratchFolder folder;
  folder.write("big.lua", "local s, all = ('x'):rep(1e6), {} for i = 1, 1e4 do all[i] = s .. i end");
  const Outcome outcome = runHeartloop({"big.lua", "-o", "big.png"}, folder.path());
  CHECK(outcome.status == 1);
  CHECK(outcome.said("big.lua:1: the scene is past its memory limit"));
#ifndef __SANITIZE_THREAD__  // Its shadow memory is several times the program's own.
  CHECK(outcome.peakKilobytes < 1'000'000);
#endif
}

TEST_CASE("garbage does not count towards the memory limit") {
  CHECK(printedBy("local s = ('x'):rep(1e5) for i = 1, 3000 do local junk = { s .. i } end print('done')") == "done");
}

TEST_CASE("100,000 shapes fit") {
  const Framebuffer frame = frameOf(R"(
    local dots = {}
    for i = 0, t > 0 and 99999 or 0 do
      dots[i + 1] = rect { size = 1 / 125, at = { (i % 400 - 199.5) / 125, (i // 400 - 124.5) / 125 }, fill = "red" }
    end
    return scene { background = "transparent", dots })",
                                    {400, 250}, 0.5);
  CHECK(coveredArea(frame) == doctest::Approx(100'000).epsilon(0.001));
}

TEST_CASE("the bounded libraries still do what Lua's do") {
  CHECK(printedBy(R"(
    local list = { 1, 2, 3 }
    table.insert(list, 4); table.insert(list, 1, 0); table.remove(list, 2); table.move(list, 1, 2, 5)
    print(table.concat(list, ("-"):rep(2, "+")), table.remove(list), table.unpack(list, 4))
    print(xpcall(error, string.upper, "oh", 0))
    local squares = coroutine.wrap(function(n) while true do n = coroutine.yield(n * n) end end)
    print(squares(2), squares(3), pcall(string.match, "a", "[a")))") ==
        "0-+-2-+-3-+-4-+-0-+-2\t2\t4\t0\nfalse\tOH\n4\t9\tfalse\tmalformed pattern: it ends with '%', or lacks a ']'");
}
