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

  /// Runs the script, and gives `read` what it returns. Throws a ScriptError for a fault in either.
  void execute(Run& run, const std::function<void(const Value&)>& read);

 private:
  /// Leaves the compiled script on the stack of a fresh state.
  void start(Run& run);

  // A frame is a pure function, so a second, slower run can find out where the first went wrong. Each may return 0.
  [[nodiscard]] int lineOfNode(const Run& failed, const void* node);
  [[nodiscard]] int lineOfLastAllocation(const Run& failed);

  Heap heap_;
  lua_State* lua_;  ///< Never closed: all that it owns lies in the heap.
};

}  // namespace heartloop
