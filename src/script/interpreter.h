/// Runs a scene's Lua, each time in a fresh state and within a Budget.
#pragma once

#include "script/heap.h"
#include "script/table.h"

namespace heartloop {

/// Serves one thread at a time.
class Interpreter {
 public:
  /// Compiles `source`, or throws a ScriptError. Each of `kinds` becomes a function that marks a table as a node.
  Interpreter(std::string_view source, std::span<const std::string_view> kinds);

  /// What the script returns, valid until the next run. Throws a ScriptError for a fault in the script.
  [[nodiscard]] Value execute(Run& run);

 private:
  Heap heap_;
  lua_State* lua_;  ///< Never closed: all that it owns lies in the heap.
};

}  // namespace heartloop
