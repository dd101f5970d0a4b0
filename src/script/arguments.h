/// Taking a scene function's arguments from Lua, and giving back its result.
#pragma once

#include "script/lua_values.h"
#include "script/table.h"

namespace heartloop {

[[nodiscard]] inline double numberArgument(lua_State* lua, int slot, std::string_view function) {
  int isNumber = 0;
  const double number = lua_tonumberx(lua, slot, &isNumber);
  if (isNumber == 0 || !std::isfinite(number)) Value(lua, slot, function).expected("a finite number");
  return number;
}

/// Each returns the number of results, as a Lua function must.
inline int give(lua_State* lua, double number) {
  lua_pushnumber(lua, number);
  return 1;
}

inline int give(lua_State* lua, Color color) {
  pushColor(lua, color);
  return 1;
}

}  // namespace heartloop
