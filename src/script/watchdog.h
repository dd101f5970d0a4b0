/// Makes a running script check its Budget.
///
/// A Lua hook that is always set slows every instruction, by up to 70%. So, as in Lua's own `lua` program, a signal
/// sets the hook: a timer sends SIGURG to the script's thread after every few milliseconds of its processor time.
#pragma once

struct lua_State;

namespace heartloop {

/// Watches `lua` for as long as it lives. A thread has one at a time.
class Watchdog {
 public:
  explicit Watchdog(lua_State* lua);
  Watchdog(const Watchdog&) = delete;
  Watchdog& operator=(const Watchdog&) = delete;
  ~Watchdog();

  /// Sets the hook for good. A coroutine needs that, as the signal cannot tell which one is running.
  static void watchClosely(lua_State* lua);
};

}  // namespace heartloop
