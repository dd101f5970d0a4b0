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

  /// Runs the script, and gives `read` what it returns. Throws a ScriptError for a fault in the script.
  void execute(Run& run, const std::function<void(const Value&)>& read);

 private:
  Heap heap_;
  lua_State* lua_;  ///< Never closed: all that it owns lies in the heap.
};

}  // namespace heartloop
