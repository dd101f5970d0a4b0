#include "script/watchdog.h"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <ctime>

#include "script/lua_values.h"

namespace heartloop {
namespace {

/// A process ignores this one unless it asks for it, and debuggers pass it on.
constexpr int tickSignal = SIGURG;

constexpr std::chrono::nanoseconds tickInterval = std::chrono::milliseconds(4);

#ifdef __SANITIZE_THREAD__
constexpr bool signalsInterrupt = false;  // ThreadSanitizer holds them back until the next library call.
#else
constexpr bool signalsInterrupt = true;
#endif

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): all that a signal handler can reach.
constinit thread_local std::atomic<lua_State*> watched = nullptr;

int checkBudget(lua_State* lua) {
  Run& run = *runOf(lua);
  if (run.fatal) std::rethrow_exception(run.fatal);
  run.budget.checkTime();
  return 0;
}

void checkAlways(lua_State* lua, lua_Debug* /*unused*/) { guarded<checkBudget>(lua); }

void checkOnce(lua_State* lua, lua_Debug* /*unused*/) {
  lua_sethook(lua, nullptr, 0, 0);
  guarded<checkBudget>(lua);
}

void onTick(int /*signal*/) {
  if (lua_State* lua = watched) lua_sethook(lua, checkOnce, LUA_MASKCOUNT, 1);
}

/// A thread's timer.
class Ticker {
 public:
  Ticker() {
    struct sigaction action = {};
    action.sa_handler = onTick;
    action.sa_flags = SA_RESTART;
    sigaction(tickSignal, &action, nullptr);
    sigaddset(&action.sa_mask, tickSignal);
    pthread_sigmask(SIG_UNBLOCK, &action.sa_mask, nullptr);

    sigevent event = {};
    event.sigev_notify = SIGEV_THREAD_ID;
    event.sigev_signo = tickSignal;
    event._sigev_un._tid = gettid();
    exists_ = signalsInterrupt && timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &timer_) == 0;
  }
  Ticker(const Ticker&) = delete;
  Ticker& operator=(const Ticker&) = delete;
  ~Ticker() {
    if (exists_) timer_delete(timer_);
  }

  /// Zero stops it. Returns whether that worked.
  static bool tickEvery(std::chrono::nanoseconds interval) {
    thread_local const Ticker ticker;
    const itimerspec times{{0, interval.count()}, {0, interval.count()}};
    return ticker.exists_ && timer_settime(ticker.timer_, 0, &times, nullptr) == 0;
  }

 private:
  timer_t timer_ = {};
  bool exists_ = false;
};

}  // namespace

Watchdog::Watchdog(lua_State* lua) {
  if (Ticker::tickEvery(tickInterval)) {
    watched = lua;
  } else {
    watchClosely(lua);
  }
}

Watchdog::~Watchdog() {
  watched = nullptr;
  Ticker::tickEvery({});
}

void Watchdog::watchClosely(lua_State* lua) { lua_sethook(lua, checkAlways, LUA_MASKCOUNT, 32); }

int abandonRun(lua_State* lua) {
  Run& run = *runOf(lua);
  if (!run.fatal) {
    try {
      throw;
    } catch (const Cancelled&) {
      run.fatal = std::current_exception();
    } catch (const UsageError&) {
      run.fatal = std::current_exception();
    } catch (const std::exception& error) {
      run.fatal = std::make_exception_ptr(ScriptError(error.what(), currentLine(lua)));
    }
  }
  // From now on every instruction fails, so no pcall can keep the script going.
  lua_sethook(lua, checkAlways, LUA_MASKCOUNT, 1);
  lua_pushnil(lua);
  return lua_error(lua);
}

}  // namespace heartloop
