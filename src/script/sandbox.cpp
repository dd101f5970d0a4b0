/// Lua stops a script only between its instructions, and not while it runs an error handler or a finaliser.
/// So this file also closes each way of staying in one of those places for long.
#include <fmt/core.h>

#include "script/libraries.h"
#include "script/lua_values.h"
#include "script/watchdog.h"

namespace heartloop {
namespace {

/// More than fit in a scene's memory. Each item of a table with a metatable may take a long chain of look-ups.
constexpr double maxItemsAtOnce = 20'000'000;
constexpr double maxIndirectItemsAtOnce = 100'000;

/// Calls the function that the running one has replaced.
int callOriginal(lua_State* lua) { return lua_tocfunction(lua, lua_upvalueindex(1))(lua); }

void replace(lua_State* lua, const char* library, const char* name, lua_CFunction replacement) {
  lua_getglobal(lua, library);
  lua_getfield(lua, -1, name);
  lua_pushcclosure(lua, replacement, 1);
  lua_setfield(lua, -2, name);
  lua_pop(lua, 1);
}

bool hasMetatable(lua_State* lua, int slot) {
  if (lua_isnone(lua, slot) || lua_getmetatable(lua, slot) == 0) return false;
  lua_pop(lua, 1);
  return true;
}

/// Calls the original, which is about to work through the items from `first` to `last` of its first argument.
int callOnRange(lua_State* lua, lua_Integer first, lua_Integer last) {
  const double most = hasMetatable(lua, 1) || hasMetatable(lua, 5) ? maxIndirectItemsAtOnce : maxItemsAtOnce;
  if (double(last) - double(first) >= most)
    throw Error(fmt::format("this is past the limit of {} items at once", most));
  runOf(lua)->budget.checkTime();
  return callOriginal(lua);
}

/// For a function whose optional first and last index are the arguments from `slot`.
template <int slot>
int boundedRange(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  const lua_Integer last = lua_isnoneornil(lua, slot + 1) ? luaL_len(lua, 1) : luaL_checkinteger(lua, slot + 1);
  const lua_Integer first = luaL_optinteger(lua, slot, 1);
  // A __len may give another answer when it is asked again.
  lua_settop(lua, std::max(lua_gettop(lua), slot + 1));
  lua_pushinteger(lua, last);
  lua_replace(lua, slot + 1);
  return callOnRange(lua, first, last);
}

/// For a function that shifts items along when it has `arguments`, of which the second is a position.
template <int arguments>
int boundedShift(lua_State* lua) {
  if (lua_gettop(lua) < arguments) return callOriginal(lua);
  luaL_checktype(lua, 1, LUA_TTABLE);
  if (luaL_getmetafield(lua, 1, "__len") != LUA_TNIL) throw Error("a scene cannot shift a table that has __len");
  const auto length = lua_Integer(lua_rawlen(lua, 1));
  return callOnRange(lua, luaL_optinteger(lua, 2, length), length);
}

int boundedRepeat(lua_State* lua) {
  std::size_t length = 0;
  std::size_t separator = 0;
  luaL_checklstring(lua, 1, &length);
  luaL_optlstring(lua, 3, "", &separator);
  const auto piece = double(length + separator);
  if (piece * double(luaL_checkinteger(lua, 2)) > double(Budget::maxStringBytes)) {
    throw Error(fmt::format("this is past the memory limit of {} MB for one string", Budget::maxStringBytes >> 20));
  }
  if (piece > 0) return callOriginal(lua);
  lua_pushliteral(lua, "");
  return 1;
}

int setMetatableWithoutFinaliser(lua_State* lua) {
  if (lua_istable(lua, 2)) {
    lua_pushliteral(lua, "__gc");
    if (lua_rawget(lua, 2) != LUA_TNIL) throw Error("a scene cannot use __gc");
    lua_pop(lua, 1);
  }
  return callOriginal(lua);
}

int createWatchedCoroutine(lua_State* lua) {
  callOriginal(lua);
  Watchdog::watchClosely(lua_tothread(lua, -1));
  return 1;
}

/// An xpcall that calls its handler after the stack has unwound, and coroutines that are never closed.
constexpr std::string_view sandboxPrelude = R"(
  dofile, loadfile, load, collectgarbage, warn, string.dump, coroutine.close = nil
  local pcall, error, create, resume = pcall, error, coroutine.create, coroutine.resume

  local function handle(handler, ok, ...)
    if ok then return true, ... end
    return false, (handler((...)))
  end
  function xpcall(body, handler, ...) return handle(handler, pcall(body, ...)) end

  local function unwrap(ok, ...)
    if ok then return ... end
    error((...), 0)
  end
  function coroutine.wrap(body)
    local routine = create(body)
    return function(...) return unwrap(resume(routine, ...)) end
  end
)";

}  // namespace

void runPrelude(lua_State* lua, std::string_view source, int arguments) {
  luaL_loadbufferx(lua, source.data(), source.size(), "=library", "t");
  lua_insert(lua, -1 - arguments);
  lua_call(lua, arguments, 0);
}

void openSandbox(lua_State* lua) {
  for (const auto& [name, open] : {luaL_Reg{LUA_GNAME, luaopen_base},
                                   {LUA_COLIBNAME, luaopen_coroutine},
                                   {LUA_MATHLIBNAME, luaopen_math},
                                   {LUA_STRLIBNAME, luaopen_string},
                                   {LUA_TABLIBNAME, luaopen_table},
                                   {LUA_UTF8LIBNAME, luaopen_utf8}}) {
    luaL_requiref(lua, name, open, 1);
    lua_pop(lua, 1);
  }
  replace(lua, "_G", "setmetatable", guarded<setMetatableWithoutFinaliser>);
  replace(lua, "coroutine", "create", createWatchedCoroutine);
  replace(lua, "string", "rep", guarded<boundedRepeat>);
  replace(lua, "table", "concat", guarded<boundedRange<3>>);
  replace(lua, "table", "move", guarded<boundedRange<2>>);
  replace(lua, "table", "unpack", guarded<boundedRange<2>>);
  replace(lua, "table", "insert", guarded<boundedShift<3>>);
  replace(lua, "table", "remove", guarded<boundedShift<2>>);
  runPrelude(lua, sandboxPrelude, 0);
}

}  // namespace heartloop
