/// Guesses at what a script meant, where Lua says only that a name has no value.
#pragma once

#include <string>
#include <string_view>

struct lua_State;

namespace heartloop {

/// What to add to a `message` such as "attempt to call a nil value (global 'haert')". It is often empty.
/// Call it from a message handler, while the function at fault is still on the stack.
[[nodiscard]] std::string hintFor(lua_State* lua, std::string_view message);

/// The same for a syntax error, which may come from a word processor's characters or another language's habits.
[[nodiscard]] std::string_view syntaxHintFor(std::string_view message);

}  // namespace heartloop
