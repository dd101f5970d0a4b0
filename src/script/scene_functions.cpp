/// The functions by which a scene asks things of the program, or tells it.
#include "script/arguments.h"
#include "script/libraries.h"
#include "script/world.h"

namespace heartloop {
namespace {

int luaParam(lua_State* lua) {
  Run& run = *runOf(lua);
  const std::string name(Value(lua, 1, "param").string().substr(0, 256));
  const Value fallback(lua, 2, "param");
  const Value allowed(lua, 3, "param");
  run.budget.spendPoints(16);  // The name is remembered.
  if (fallback.isNumber()) {
    std::array<double, 2> range{-std::numeric_limits<double>::max(), std::numeric_limits<double>::max()};
    if (allowed) allowed.numbers(range, 2);
    const double number = run.parameters.number(name, lua_tonumber(lua, 2), range[0], range[1]);
    if (lua_isinteger(lua, 2) == 0 || number != std::floor(number) || std::abs(number) > 1e18) return give(lua, number);
    lua_pushinteger(lua, lua_Integer(number));
  } else if (lua_isboolean(lua, 2)) {
    lua_pushboolean(lua, int(run.parameters.flag(name, fallback.boolean(false))));
  } else if (lua_islightuserdata(lua, 2)) {
    pushColor(lua, run.parameters.color(name, fallback.color()));
  } else if (!fallback) {
    const std::string given = run.parameters.text(name, {});
    given.empty() ? lua_pushnil(lua) : pushString(lua, given);
  } else if (!fallback.isString()) {
    fallback.expected("a default that is a string, a number, a boolean or a colour");
  } else if (allowed) {
    std::vector<std::string_view> choices;
    readTable(allowed, [&](Table& list) { list.forEachItem([&](const Value& v) { choices.push_back(v.string()); }); });
    pushString(lua, run.parameters.choice(name, fallback.string(), choices));
  } else {
    pushString(lua, run.parameters.text(name, fallback.string()));
  }
  return 1;
}

int luaMeasure(lua_State* lua) {
  const Vec3 size = measure({lua, 1, "measure"});
  return give(lua, size.x) + give(lua, size.y) + give(lua, size.z);
}

int luaPrint(lua_State* lua) {
  constexpr std::size_t longestLine = 4096;
  std::string line;
  for (int slot = 1, count = lua_gettop(lua); slot <= count && line.size() < longestLine; ++slot) {
    luaL_tolstring(lua, slot, nullptr);
    line.append(slot > 1 ? "\t" : "").append(stringAt(lua, -1).substr(0, longestLine));
    lua_pop(lua, 1);
  }
  Run& run = *runOf(lua);
  run.budget.spendLine();
  if (run.scene.options.warn && !run.quiet) run.scene.options.warn(line);
  return 0;
}

}  // namespace

void openSceneFunctions(lua_State* lua) {
  lua_register(lua, "measure", guarded<luaMeasure>);
  lua_register(lua, "param", guarded<luaParam>);
  lua_register(lua, "print", guarded<luaPrint>);
}

}  // namespace heartloop
