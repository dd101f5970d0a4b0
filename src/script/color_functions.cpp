/// The functions that make colours, and what a scene can ask of one.
#include <fmt/core.h>

#include "script/arguments.h"
#include "script/libraries.h"

namespace heartloop {
namespace {

/// Three numbers, and an alpha that may be left out.
std::array<float, 4> colorArguments(lua_State* lua, std::string_view function) {
  const auto part = [&](int slot) { return float(numberArgument(lua, slot, function)); };
  return {part(1), part(2), part(3), lua_isnoneornil(lua, 4) ? 1 : part(4)};
}

/// A computed part may overshoot 1, and is clipped. Whole numbers that do are surely bytes or percentages.
void refuseOtherScale(lua_State* lua, std::string_view function, std::initializer_list<int> slots) {
  if (!std::ranges::all_of(slots, [&](int slot) { return lua_isinteger(lua, slot) != 0; })) return;
  for (const int slot : slots) {
    if (lua_tointeger(lua, slot) > 1) Value(lua, slot, function).expected("a part from 0 to 1");
  }
}

int luaRgb(lua_State* lua) {
  refuseOtherScale(lua, "rgb", {1, 2, 3});
  const auto [r, g, b, a] = colorArguments(lua, "rgb");
  return give(lua, Color{r, g, b, a});
}

int luaHsv(lua_State* lua) {
  refuseOtherScale(lua, "hsv", {2, 3});
  const auto [degrees, saturation, value, alpha] = colorArguments(lua, "hsv");
  return give(lua, hsv(degrees, saturation, value).withAlpha(alpha));
}

/// `color.r` and so on.
int luaColorPart(lua_State* lua) {
  const Color color = Value(lua, 1, "colour").color();
  constexpr std::array<std::string_view, 4> names{"r", "g", "b", "a"};
  return give(lua, std::array{color.r, color.g, color.b, color.a}[Value(lua, 2, "colour").choice(names)]);
}

int luaColorText(lua_State* lua) {
  const Color color = Value(lua, 1, "colour").color();
  std::string text = "#";
  for (const float part : {color.r, color.g, color.b, color.a}) text += fmt::format("{:02x}", std::lround(part * 255));
  pushString(lua, text);
  return 1;
}

}  // namespace

void openColorFunctions(lua_State* lua) {
  lua_register(lua, "hsv", guarded<luaHsv>);
  lua_register(lua, "rgb", guarded<luaRgb>);

  constexpr luaL_Reg colorMethods[] = {{"__index", guarded<luaColorPart>}, {"__tostring", guarded<luaColorText>}, {}};
  pushColor(lua, colors::black);
  luaL_newmetatable(lua, "colour");
  luaL_setfuncs(lua, colorMethods, 0);
  lua_setmetatable(lua, -2);
  lua_pop(lua, 1);
}

}  // namespace heartloop
