/// Lua seeds its hash tables, its sorting and math.random from the clock and from addresses. Any of them would make a
/// frame depend on more than t.
#include <compare>

#include "script/heap.h"
#include "script/libraries.h"
#include "script/lua_values.h"

namespace heartloop {
namespace {

/// A table's key, in an order that is the same in every run: a list's items, other numbers, strings, then the rest.
struct KeyOrder {
  int group;
  long double number = 0;  ///< Holds any integer exactly.
  std::string_view text = {};

  KeyOrder(lua_State* lua, int slot) : group(lua_type(lua, slot)) {
    if (group == LUA_TNUMBER) {
      const bool whole = lua_isinteger(lua, slot) != 0;
      number = whole ? static_cast<long double>(lua_tointeger(lua, slot)) : lua_tonumber(lua, slot);
      group = whole && number > 0 ? -2 : -1;
    } else if (group == LUA_TSTRING) {
      text = stringAt(lua, slot);
    } else {
      number = group == LUA_TBOOLEAN ? lua_toboolean(lua, slot) : Heap::of(lua).rank(lua_topointer(lua, slot));
    }
  }

  auto operator<=>(const KeyOrder&) const = default;  // NOLINT(modernize-use-nullptr): a false alarm.
};

/// It looks through the whole table for each key that is not a list's item, so `pairs` does not use it.
int steadyNext(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  lua_settop(lua, 2);
  const bool first = lua_isnil(lua, 2);
  const lua_Integer index = lua_isinteger(lua, 2) != 0 ? lua_tointeger(lua, 2) : 0;
  if (first || (index > 0 && index < LUA_MAXINTEGER)) {
    lua_pushinteger(lua, index + 1);
    if (lua_rawgeti(lua, 1, index + 1) != LUA_TNIL) return 2;
  }
  lua_settop(lua, 2);
  lua_settop(lua, 4);  // The best key so far, and its value.
  runOf(lua)->budget.checkTime();
  for (lua_pushnil(lua); lua_next(lua, 1) != 0; lua_pop(lua, 1)) {
    const KeyOrder key(lua, 5);
    if ((first || key > KeyOrder(lua, 2)) && (lua_isnil(lua, 3) || key < KeyOrder(lua, 3))) {
      lua_copy(lua, 5, 3);
      lua_copy(lua, 6, 4);
    }
  }
  return 2;
}

/// A list of a table's keys, in order.
int sortedKeys(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  std::vector<std::pair<KeyOrder, lua_Integer>> keys;
  lua_newtable(lua);
  for (lua_pushnil(lua); lua_next(lua, 1) != 0; lua_pop(lua, 1)) {
    keys.emplace_back(KeyOrder(lua, -2), keys.size() + 1);
    lua_pushvalue(lua, -2);
    lua_rawseti(lua, 2, keys.back().second);
  }
  Budget& budget = runOf(lua)->budget;
  const auto before = [&](const auto& a, const auto& b) { return budget.checkTime(), a.first < b.first; };
  if (!std::ranges::is_sorted(keys, before)) std::ranges::sort(keys, before);
  lua_createtable(lua, int(keys.size()), 0);
  for (std::size_t i = 0; i < keys.size(); ++i) {
    lua_rawgeti(lua, 2, keys[i].second);
    lua_rawseti(lua, -2, lua_Integer(i) + 1);
  }
  return 1;
}

constexpr std::string_view steadyPrelude = R"(
  local sortedKeys = ...
  local getmetatable, rawget, type, seed = getmetatable, rawget, type, math.randomseed

  function math.randomseed(first, ...) return seed(first or 0, ...) end
  seed(0)

  function pairs(table)
    local meta = getmetatable(table)
    if type(meta) == "table" and meta.__pairs then return meta.__pairs(table) end
    local keys, place = sortedKeys(table), 0
    return function()
      repeat
        place = place + 1
        local key = keys[place]
        local value = rawget(table, key)
        if value ~= nil then return key, value end
      until key == nil
    end, table, nil
  end

  -- A merge sort, which keeps equal items in their order.
  local function less(a, b) return a < b end
  local function sort(list, spare, first, last, before)
    if first >= last then return end
    local middle = (first + last) // 2
    sort(list, spare, first, middle, before)
    sort(list, spare, middle + 1, last, before)
    local count, left, right = middle - first + 1, 1, middle + 1
    for i = 1, count do spare[i] = list[first + i - 1] end
    while left <= count do
      if right <= last and before(list[right], spare[left]) then
        list[first], right = list[right], right + 1
      else
        list[first], left = spare[left], left + 1
      end
      first = first + 1
    end
  end
  function table.sort(list, before) sort(list, {}, 1, #list, before or less) end
)";

}  // namespace

void openSteadyOrder(lua_State* lua) {
  lua_register(lua, "next", guarded<steadyNext>);
  lua_pushcfunction(lua, guarded<sortedKeys>);
  runPrelude(lua, steadyPrelude, 1);
}

}  // namespace heartloop
