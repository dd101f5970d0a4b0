/// The functions that move a value through the loop.
#include <fmt/core.h>
#include <heartloop/draw/beat.h>

#include "script/arguments.h"
#include "script/easing.h"
#include "script/libraries.h"

namespace heartloop {
namespace {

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

}  // namespace

void openMotionFunctions(lua_State* lua) {
  lua_register(lua, "beat", guarded<luaBeat>);
  lua_register(lua, "ease", guarded<luaEase>);
  lua_register(lua, "keys", guarded<luaKeys>);
  lua_register(lua, "mix", guarded<luaMix>);
}

}  // namespace heartloop
