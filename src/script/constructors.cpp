#include "script/libraries.h"
#include "script/lua_values.h"

namespace heartloop {
namespace {

/// Replaces the arguments with one table that no other node uses, so that `text "hello"` and `heart()` work too.
void makeOwnTable(lua_State* lua) {
  const int count = lua_gettop(lua);
  lua_newtable(lua);
  lua_insert(lua, 1);
  if (count == 1 && lua_istable(lua, 2)) {
    for (lua_pushnil(lua); lua_next(lua, 2) != 0; lua_rawset(lua, 1)) {
      lua_pushvalue(lua, -2);
      lua_insert(lua, -2);
    }
  } else {
    for (int index = count; index > 0; --index) lua_rawseti(lua, 1, index);
  }
  lua_settop(lua, 1);
}

/// Its upvalue is the metatable of its kind.
int construct(lua_State* lua) {
  if (lua_gettop(lua) != 1 || !lua_istable(lua, 1)) {
    makeOwnTable(lua);
  } else if (lua_getmetatable(lua, 1) != 0) {
    lua_pop(lua, 1);
    makeOwnTable(lua);
  }
  lua_pushvalue(lua, lua_upvalueindex(1));
  lua_setmetatable(lua, 1);
  if (auto& lines = runOf(lua)->lines) (*lines)[lua_topointer(lua, 1)] = currentLine(lua);
  return 1;
}

}  // namespace

void openConstructors(lua_State* lua, std::span<const std::string_view> kinds) {
  for (std::size_t place = 0; place < kinds.size(); ++place) {
    const std::string name(kinds[place]);
    lua_createtable(lua, 1, 1);
    lua_pushinteger(lua, lua_Integer(place) + 1);
    lua_rawseti(lua, -2, kindKey);
    pushString(lua, name);
    lua_setfield(lua, -2, "__metatable");
    lua_pushcclosure(lua, guarded<construct>, 1);
    lua_setglobal(lua, name.c_str());
  }
}

}  // namespace heartloop
