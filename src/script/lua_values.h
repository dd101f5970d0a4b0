/// How the program's own things are held in Lua.
#pragma once

// Not <lua.hpp>, which promises C linkage: this Lua is built as C++, so that its errors unwind the stack.
#include <lauxlib.h>
#include <lualib.h>

#include <bit>

#include "core/unit.h"
#include "script/run.h"

namespace heartloop {

/// The run that `lua`, or the state that it is a coroutine of, is busy with.
[[nodiscard]] inline Run*& runOf(lua_State* lua) { return *static_cast<Run**>(lua_getextraspace(lua)); }

[[nodiscard]] inline std::string_view stringAt(lua_State* lua, int slot) {
  std::size_t length = 0;
  const char* letters = lua_tolstring(lua, slot, &length);
  return {letters, length};
}

inline void pushString(lua_State* lua, std::string_view text) { lua_pushlstring(lua, text.data(), text.size()); }

/// A colour is a light userdata whose bits are four 16-bit parts, so it needs no memory and compares by value.
using PackedColor = std::array<std::uint16_t, 4>;

inline void pushColor(lua_State* lua, Color color) {
  // NOLINTNEXTLINE(bugprone-incorrect-roundings): never negative.
  const auto pack = [](float part) { return std::uint16_t(heldToUnit(part) * 65535 + 0.5F); };
  const PackedColor parts{pack(color.r), pack(color.g), pack(color.b), pack(color.a)};
  lua_pushlightuserdata(lua, std::bit_cast<void*>(parts));
}

[[nodiscard]] inline Color colorAt(lua_State* lua, int slot) {
  const auto parts = std::bit_cast<PackedColor>(lua_touserdata(lua, slot));
  return {float(parts[0]) / 65535, float(parts[1]) / 65535, float(parts[2]) / 65535, float(parts[3]) / 65535};
}

/// A node is a table whose metatable holds, under this key, its place in SceneResources::kinds.
inline constexpr int kindKey = 1;

/// The innermost line of the scene that is running, or 0.
[[nodiscard]] int currentLine(lua_State* lua);

/// Raises the exception that is being handled as a Lua error, which the script cannot recover from.
int abandonRun(lua_State* lua);

/// Calls the function under its `arguments`, as lua_call does, but reports failure by throwing a ScriptError,
/// or a plain Error if memory ran out.
void callScript(lua_State* lua, int arguments, int results);

/// A fault in a running script. The interpreter adds the file.
struct ScriptError : Error {
  ScriptError(const std::string& message, int line) : Error(message), line(line) {}
  int line;  ///< 0 where it is not known.
};

/// `function`, for Lua to call. Lua would catch a C++ exception and lose its message.
template <lua_CFunction function>
int guarded(lua_State* lua) {
  try {
    return function(lua);
  } catch (const std::exception&) {
    return abandonRun(lua);
  }
}

}  // namespace heartloop
