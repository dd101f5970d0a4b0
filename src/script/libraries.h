/// All that a scene can call. Each function adds to the globals of `lua`.
#pragma once

#include <span>
#include <string_view>

struct lua_State;

namespace heartloop {

/// Lua's own libraries, less all that reaches outside the state or could run past the Budget.
void openSandbox(lua_State* lua);

/// Replaces string.find, match, gmatch and gsub with versions that the Budget can interrupt.
void openPatterns(lua_State* lua);

/// Replaces pairs, next, table.sort and math.random's seed with versions that are the same in every run.
void openSteadyOrder(lua_State* lua);

/// param, measure and print.
void openSceneFunctions(lua_State* lua);

/// mix, keys, ease and beat.
void openMotionFunctions(lua_State* lua);

/// noise and random.
void openChanceFunctions(lua_State* lua);

/// rgb and hsv.
void openColorFunctions(lua_State* lua);

/// For each of `kinds`, a function that marks a table as such a node.
void openConstructors(lua_State* lua, std::span<const std::string_view> kinds);

/// Runs a part of the libraries that is written in Lua, with the `arguments` that are on top of the stack.
void runPrelude(lua_State* lua, std::string_view source, int arguments);

}  // namespace heartloop
