#include "script/hints.h"

#include "script/lua_values.h"
#include "script/wording.h"

namespace heartloop {
namespace {

using Names = std::vector<std::string_view>;

/// The name in "a nil value (`kind` 'name')", or nothing.
std::string_view nilName(std::string_view message, const std::string& kind) {
  const std::string marker = "a nil value (" + kind + " '";
  const std::size_t start = message.find(marker);
  if (start == std::string_view::npos) return {};
  message.remove_prefix(start + marker.size());
  return message.substr(0, message.find('\''));
}

/// Of the table on top of the stack.
void addKeys(lua_State* lua, Names& names) {
  constexpr std::size_t most = 1000;
  if (!lua_istable(lua, -1)) return;
  for (lua_pushnil(lua); lua_next(lua, -2) != 0; lua_pop(lua, 1)) {
    if (lua_type(lua, -2) == LUA_TSTRING && names.size() < most) names.push_back(stringAt(lua, -2));
  }
}

void addLocals(lua_State* lua, Names& names) {
  lua_Debug frame;
  for (int level = 1; level < 10 && lua_getstack(lua, level, &frame) != 0; ++level) {
    for (int index = 1; const char* local = lua_getlocal(lua, &frame, index); ++index) {
      lua_pop(lua, 1);
      if (*local != '(') names.emplace_back(local);
    }
  }
}

}  // namespace

std::string hintFor(lua_State* lua, std::string_view message) {
  Names names;
  lua_pushglobaltable(lua);
  std::string_view name = nilName(message, "global");
  for (const std::string_view absent : {"os", "io", "require", "package", "debug", "load", "loadfile", "dofile"}) {
    if (name == absent) return "; a scene cannot run programs, load code or open files";
  }
  if (!name.empty()) {
    addKeys(lua, names);
    addLocals(lua, names);
    lua_pushliteral(lua, "math");
    lua_rawget(lua, -2);
    Names mathematics;
    addKeys(lua, mathematics);
    if (std::ranges::count(mathematics, name) > 0) return "; did you mean 'math." + std::string(name) + "'?";
  } else if (message.find("attempt to call") != std::string_view::npos) {
    // Lua does not say whose field it is, but most functions that are fields belong to the libraries.
    name = nilName(message, "field");
    for (const char* library : {"math", "string", "table"}) {
      lua_pushstring(lua, library);
      lua_rawget(lua, -2);
      addKeys(lua, names);
      lua_pop(lua, 1);
    }
  }
  if (name.empty()) return {};
  std::ranges::sort(names);
  return didYouMean(name, names);
}

std::string_view syntaxHintFor(std::string_view message) {
  if (message.ends_with("near '!'")) return "; Lua writes `~=` for `!=`, and `not` for `!`";
  if (message.ends_with("near '//'")) return "; a comment starts with `--`";
  // Lua shows a byte that it cannot print as <\226>.
  if (message.find("near '<\\") != std::string_view::npos) {
    return "; outside a string, a curly quote, a long dash or a no-break space must be the plain kind";
  }
  return {};
}

}  // namespace heartloop
