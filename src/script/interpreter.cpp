#include "script/interpreter.h"

#include <fmt/core.h>
#include <heartloop/formats/file.h>

#include <charconv>

#include "script/hints.h"
#include "script/libraries.h"
#include "script/lua_values.h"
#include "script/watchdog.h"

namespace heartloop {
namespace {

/// Lua starts its messages with this name, which is cut off again: Lua would shorten the name of the real file.
constexpr std::string_view chunkName = "=scene";

/// Most frames are over before there is any garbage worth collecting.
constexpr int kilobytesBeforeCollecting = 8 << 10;

/// From a message that may start as "scene:12: ", or with a place in a prelude.
ScriptError scriptError(std::string_view message, int line) {
  if (const std::size_t end = message.find(": "); end != std::string_view::npos) {
    const bool inScene = message.starts_with("scene:");
    if (inScene) std::from_chars(message.data() + message.find(':') + 1, message.data() + end, line);
    if (inScene || message.starts_with("library:")) message.remove_prefix(end + 2);
  }
  return {std::string(message.substr(0, 2000)), line};
}

/// Notes an error that nothing in the script has caught, while its line is still known.
int noteError(lua_State* lua) {
  Run& run = *runOf(lua);
  if (run.fatal) return 1;
  const std::string message = lua_isstring(lua, 1) != 0 ? std::string(stringAt(lua, 1)) : "the scene raised an error";
  run.fatal = std::make_exception_ptr(scriptError(message + hintFor(lua, message), currentLine(lua)));
  return 1;
}

/// As Lua's own file loader, without a byte order mark or the text of a `#!` line.
std::string_view withoutPreamble(std::string_view source) {
  try {
    source = withoutByteOrderMark(source);
  } catch (const Error& error) {
    throw ScriptError(error.what(), 0);
  }
  if (source.starts_with('#')) source.remove_prefix(std::min(source.find('\n'), source.size()));
  return source;
}

Run secondRun(const Run& failed) {
  return {
      .scene = failed.scene, .t = failed.t, .size = failed.size, .budget = Budget(failed.budget.stop()), .quiet = true};
}

}  // namespace

int currentLine(lua_State* lua) {
  lua_Debug frame;
  for (int level = 0; lua_getstack(lua, level, &frame) != 0; ++level) {
    lua_getinfo(lua, "Sl", &frame);
    if (frame.source == chunkName) return frame.currentline;
  }
  return 0;
}

void callScript(lua_State* lua, int arguments, int results) {
  const int handler = lua_gettop(lua) - arguments;
  lua_pushcfunction(lua, noteError);
  lua_insert(lua, handler);
  const int status = lua_pcall(lua, arguments, results, handler);
  lua_remove(lua, handler);
  if (const Run& run = *runOf(lua); run.fatal) std::rethrow_exception(run.fatal);
  if (status == LUA_OK) return;
  if (status != LUA_ERRMEM) throw ScriptError("stack overflow; is there endless recursion?", 0);
  throw Error(fmt::format("the scene is past its memory limit of {} MB, or {} MB for one string",
                          Budget::maxLuaBytes >> 20, Budget::maxStringBytes >> 20));
}

Interpreter::Interpreter(std::string_view source, std::span<const std::string_view> kinds)
    : lua_(lua_newstate(Heap::reallocate, &heap_)) {
  if (lua_ == nullptr) throw std::bad_alloc();
  lua_gc(lua_, LUA_GCSTEP, -kilobytesBeforeCollecting);  // A step of negative size is credit.
  openSandbox(lua_);
  openPatterns(lua_);
  openSteadyOrder(lua_);
  openSceneFunctions(lua_);
  openMotionFunctions(lua_);
  openChanceFunctions(lua_);
  openColorFunctions(lua_);
  openConstructors(lua_, kinds);

  source = withoutPreamble(source);
  if (luaL_loadbufferx(lua_, source.data(), source.size(), chunkName.data(), "t") != LUA_OK) {
    const std::string_view message = stringAt(lua_, -1);
    throw scriptError(std::string(message).append(syntaxHintFor(message)), 0);
  }
  heap_.save();
}

void Interpreter::execute(Run& run, const std::function<void(const Value&)>& read) {
  heap_.trim();
  start(run);
  try {
    const Watchdog watchdog(lua_);
    callScript(lua_, 0, 1);
    read({lua_, lua_gettop(lua_), {}});
  } catch (const NodeError& error) {
    throw ScriptError(error.what(), lineOfNode(run, error.node));
  } catch (const Error& error) {
    if (typeid(error) != typeid(Error)) throw;
    throw ScriptError(error.what(), lineOfLastAllocation(run));
  }
}

void Interpreter::start(Run& run) {
  heap_.restore();
  runOf(lua_) = &run;
  lua_pushnumber(lua_, run.t);
  lua_setglobal(lua_, "t");
  lua_pushinteger(lua_, run.size.width);
  lua_setglobal(lua_, "width");
  lua_pushinteger(lua_, run.size.height);
  lua_setglobal(lua_, "height");
  if (const std::optional<Color>& background = run.scene.options.background) {
    pushColor(lua_, *background);
    lua_setglobal(lua_, "background");
  }
}

/// In the same heap, each node is made at the same address again.
int Interpreter::lineOfNode(const Run& failed, const void* node) {
  Run again = secondRun(failed);
  auto& lines = again.lines.emplace();
  start(again);
  try {
    const Watchdog watchdog(lua_);
    callScript(lua_, 0, 1);
  } catch (const Error&) {  // This run is slower, and may meet a limit first.
    throwIfStopped(again.budget.stop());
    return 0;
  }
  return lines[node];
}

/// Lua calls no handler when memory runs out, but a coroutine that fails keeps its stack.
int Interpreter::lineOfLastAllocation(const Run& failed) {
  Run again = secondRun(failed);
  start(again);
  lua_State* routine = lua_newthread(lua_);
  lua_pushvalue(lua_, -2);
  lua_xmove(lua_, routine, 1);
  const Watchdog watchdog(routine);
  int results = 0;
  return lua_resume(routine, lua_, 0, &results) == LUA_ERRMEM ? currentLine(routine) : 0;
}

}  // namespace heartloop
