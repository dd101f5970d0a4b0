#include <doctest/doctest.h>
#include <lauxlib.h>
#include <lualib.h>

#include "support/scenes.h"

TEST_CASE("random patterns give what Lua's own matcher gives") {
  const std::string trials = R"lua(
    math.randomseed(7)
    local pieces = { "a", "b", ".", "%a", "%d", "%S", "[ab]", "[^a]", "[a-c1]", "[]%d-]", "*", "+", "-", "?", "*", "(", ")",
                     "(.)", "(a*)", "()", "%1", "%b()", "%baa", "%f[%w]", "^", "$", "%(", "%", "[", " " }
    local letters = { "a", "a", "b", "c", "1", " ", "(", ")", "-", "]", "^" }
    local function drawn(from, most)
      local text = ""
      for i = 1, math.random(0, most) do text = text .. from[math.random(#from)] end
      return text
    end
    local function shown(ok, ...)
      local parts = table.pack(...)
      for i = 1, parts.n do parts[i] = tostring(parts[i]) end
      return ok and table.concat(parts, ",") or "error"
    end
    local function all(text, pattern, start)
      local found = ""
      for a, b in text:gmatch(pattern, start) do found = found .. a .. "/" .. tostring(b) .. ";" end
      return found
    end
    local replacements = { "<%0>", "%1%%", "%2", { a = "A", b = false }, function(a, b) return b end }
    for trial = 1, 3000 do
      local text, pattern, start = drawn(letters, 10), drawn(pieces, 4), math.random(-4, 4)
      print(table.concat({ text, pattern, shown(pcall(string.find, text, pattern, start, trial % 9 == 0)),
        shown(pcall(string.match, text, pattern, start)), shown(pcall(all, text, pattern, start)),
        shown(pcall(string.gsub, text, pattern, replacements[trial % 5 + 1], trial % 7 == 0 and 2 or nil)) }, " | "))
    end)lua";

  const std::unique_ptr<lua_State, decltype(&lua_close)> plain(luaL_newstate(), lua_close);
  luaL_openlibs(plain.get());
  const std::string collected = "local lines = {} function print(line) lines[#lines + 1] = line end " + trials +
                                " return table.concat(lines, '\\n')";
  REQUIRE(luaL_dostring(plain.get(), collected.c_str()) == LUA_OK);
  const std::string expected = lua_tostring(plain.get(), -1);
  const std::string found = heartloop::test::printedBy(trials);

  const auto differsAt = std::size_t(std::ranges::mismatch(found, expected).in1 - found.begin());
  const std::size_t line = found.rfind('\n', differsAt - 1) + 1;
  CHECK(found.substr(line, 200) == expected.substr(line, 200));
  CHECK(std::ranges::count(found, '\n') == 2999);
}
