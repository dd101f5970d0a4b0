#include <fmt/core.h>
#include <heartloop/draw/beat.h>

#include "core/fingerprint.h"
#include "script/easing.h"
#include "script/libraries.h"
#include "script/lua_values.h"
#include "script/noise.h"
#include "script/table.h"
#include "script/world.h"

namespace heartloop {
namespace {

int give(lua_State* lua, double number) {
  lua_pushnumber(lua, number);
  return 1;
}

int give(lua_State* lua, Color color) {
  pushColor(lua, color);
  return 1;
}

double numberArgument(lua_State* lua, int slot, std::string_view function) {
  int isNumber = 0;
  const double number = lua_tonumberx(lua, slot, &isNumber);
  if (isNumber == 0 || !std::isfinite(number)) Value(lua, slot, function).expected("a finite number");
  return number;
}

/// A number, a vector or a colour.
struct Mixable {
  enum class Kind { number, vector, color } kind = Kind::number;
  std::array<double, 4> parts{};
  std::size_t count = 1;
  Color color;

  /// As a colour if `asColor`, so that {1, 0, 0} mixes with "blue".
  Mixable(const Value& value, bool asColor) {
    if (value.isNumber() && !asColor) {
      parts[0] = value.number();
    } else if (value.isTable() && !asColor) {
      kind = Kind::vector;
      count = value.numbers(parts, 1);
    } else {
      if (!value.isColor()) value.expected(asColor ? "a colour" : "a number, a vector or a colour");
      kind = Kind::color;
      color = value.color();
    }
  }
};

int giveMix(lua_State* lua, const Value& first, const Value& second, double u) {
  const bool asColor = (first.isColor() && !first.isTable()) || (second.isColor() && !second.isTable());
  const Mixable a(first, asColor);
  const Mixable b(second, asColor);
  if (a.kind != b.kind || a.count != b.count) {
    second.expected(a.kind == Mixable::Kind::number ? "a number, like the value before it"
                                                    : fmt::format("a list of {}, like the value before it", a.count));
  }
  if (asColor) return give(lua, mix(a.color, b.color, float(u)));
  if (a.kind == Mixable::Kind::number) return give(lua, std::lerp(a.parts[0], b.parts[0], u));
  lua_createtable(lua, int(a.count), 0);
  for (std::size_t i = 0; i < a.count; ++i) {
    lua_pushnumber(lua, std::lerp(a.parts[i], b.parts[i], u));
    lua_rawseti(lua, -2, lua_Integer(i) + 1);
  }
  return 1;
}

Easing readEasing(const Value& value) {
  if (!value) return {};
  if (!value.isTable()) return {Easing::Kind(value.choice(Easing::names))};
  Easing easing{Easing::Kind::bezier};
  value.numbers(easing.handles, 4);
  for (const double x : {easing.handles[0], easing.handles[2]}) {
    if (x < 0 || x > 1) value.fail("x1 and x2 run from 0 to 1");
  }
  return easing;
}

int luaMix(lua_State* lua) { return giveMix(lua, {lua, 1, "mix"}, {lua, 2, "mix"}, numberArgument(lua, 3, "mix")); }

int luaEase(lua_State* lua) { return give(lua, readEasing({lua, 1, "ease"})(numberArgument(lua, 2, "ease"))); }

int luaKeys(lua_State* lua) {
  // The values on either side of the moment, and at last the result, are kept beneath the open table.
  constexpr int before = 2;
  constexpr int after = 3;
  lua_settop(lua, 1);
  lua_settop(lua, after);
  constexpr double never = std::numeric_limits<double>::infinity();
  double start = -never;
  double end = never;
  const double u = readTable({lua, 1, "keys"}, [&](Table& keys) {
    const Easing easing = readEasing(keys["ease"]);
    const double moment = keys["t"].number(keys.run().t);
    double latest = -never;
    keys.forEachChild([&](const Value& key) {
      if (!key.isVector() || lua_rawlen(lua, -1) != 2) key.expected("{time, value}");
      lua_rawgeti(lua, -1, 1);
      const double time = numberArgument(lua, lua_gettop(lua), "keys");
      if (time < latest) key.fail(fmt::format("the time {} comes after {}; keys go in order", time, latest));
      latest = time;
      if (end != never) return;
      (time <= moment ? start : end) = time;
      lua_rawgeti(lua, -2, 2);
      lua_replace(lua, time <= moment ? before : after);
    });
    if (latest == -never) keys.self().fail("it needs at least one {time, value}");
    if (start == -never) lua_copy(lua, after, before);
    if (end == never) lua_copy(lua, before, after);
    return std::isfinite(end - start) ? easing((moment - start) / (end - start)) : 0;
  });
  return giveMix(lua, {lua, before, "keys"}, {lua, after, "keys"}, u);
}

int luaBeat(lua_State* lua) {
  return give(lua, beat(lua_isnone(lua, 1) ? runOf(lua)->t : numberArgument(lua, 1, "beat")));
}

int luaNoise(lua_State* lua) {
  std::array<double, 4> point{};
  for (int axis = 0; axis < 4; ++axis) {
    if (!lua_isnoneornil(lua, axis + 1)) point[axis] = numberArgument(lua, axis + 1, "noise");
  }
  return give(lua, perlinNoise(point));
}

int luaRandom(lua_State* lua) {
  std::uint64_t hash = 0;
  for (int slot = 1, count = lua_gettop(lua); slot <= count; ++slot) {
    if (lua_type(lua, slot) == LUA_TSTRING) {
      hash = combine(hash, fingerprintOf<char>(stringAt(lua, slot)));
    } else if (lua_isboolean(lua, slot)) {
      hash = combine(hash, 1 + lua_toboolean(lua, slot));
    } else {
      // 3 and 3.0 hash alike, and so do 0 and −0. The turn brings the bits that vary most to the low end.
      hash = combine(hash, std::rotl(std::bit_cast<std::uint64_t>(numberArgument(lua, slot, "random") + 0.0), 32));
    }
  }
  return give(lua, double(std::int64_t(combine(hash, 0) >> 11)) * 0x1p-53);
}

/// Three numbers, and an alpha that may be left out.
std::array<float, 4> colorArguments(lua_State* lua, std::string_view function) {
  const auto part = [&](int slot) { return float(numberArgument(lua, slot, function)); };
  return {part(1), part(2), part(3), lua_isnoneornil(lua, 4) ? 1 : part(4)};
}

int luaRgb(lua_State* lua) {
  const auto [r, g, b, a] = colorArguments(lua, "rgb");
  return give(lua, Color{r, g, b, a});
}

int luaHsv(lua_State* lua) {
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
  constexpr luaL_Reg functions[] = {
      {"beat", guarded<luaBeat>},     {"ease", guarded<luaEase>},       {"hsv", guarded<luaHsv>},
      {"keys", guarded<luaKeys>},     {"measure", guarded<luaMeasure>}, {"mix", guarded<luaMix>},
      {"noise", guarded<luaNoise>},   {"param", guarded<luaParam>},     {"print", guarded<luaPrint>},
      {"random", guarded<luaRandom>}, {"rgb", guarded<luaRgb>}};
  for (const auto& [name, function] : functions) lua_register(lua, name, function);

  constexpr luaL_Reg colorMethods[] = {{"__index", guarded<luaColorPart>}, {"__tostring", guarded<luaColorText>}, {}};
  pushColor(lua, colors::black);
  luaL_newmetatable(lua, "colour");
  luaL_setfuncs(lua, colorMethods, 0);
  lua_setmetatable(lua, -2);
  lua_pop(lua, 1);
}

}  // namespace heartloop
