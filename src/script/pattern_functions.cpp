/// string.find, match, gmatch and gsub, as the Lua manual describes them.
#include <cstring>

#include "script/libraries.h"
#include "script/lua_values.h"
#include "script/pattern.h"

namespace heartloop {
namespace {

constexpr std::size_t noMatch = PatternMatcher::none;

/// A mistake in a pattern is an ordinary Lua error, which pcall can catch.
template <lua_CFunction function>
int catchable(lua_State* lua) {
  try {
    return function(lua);
  } catch (const PatternError& mistake) {
    return luaL_error(lua, "%s", mistake.what());
  } catch (const std::exception&) {
    return abandonRun(lua);
  }
}

std::string_view stringArgument(lua_State* lua, int slot) {
  luaL_checkstring(lua, slot);
  return stringAt(lua, slot);
}

/// From Lua's count, which starts at 1 or goes back from the end.
std::size_t startArgument(lua_State* lua, int slot, std::string_view text) {
  const lua_Integer start = luaL_optinteger(lua, slot, 1);
  if (start >= 0) return std::max<lua_Integer>(start, 1) - 1;
  return std::max<lua_Integer>(lua_Integer(text.size()) + start, 0);
}

/// Steps through the matches of a pattern.
class Search {
 public:
  Search(lua_State* lua, std::string_view text, std::string_view pattern, bool mayAnchor = true)
      : lua_(lua),
        text_(text),
        anchored_(mayAnchor && pattern.starts_with('^')),
        matcher_(text, pattern.substr(anchored_ ? 1 : 0), runOf(lua)->budget) {}

  std::size_t start = 0;
  std::size_t end = noMatch;

  /// Finds the first match from `from` on that does not end where the last one did.
  bool next(std::size_t from) {
    if (anchored_ && end != noMatch) return false;
    for (start = from; start <= (anchored_ ? std::min(from, text_.size()) : text_.size()); ++start) {
      const std::size_t found = matcher_.matchAt(start);
      if (found != noMatch && found != end) return end = found, true;
    }
    return false;
  }

  [[nodiscard]] std::string_view matched() const { return text_.substr(start, end - start); }
  [[nodiscard]] int captureCount() const { return int(matcher_.captures().size()); }

  /// In a pattern with no captures, the first is the whole match.
  void pushCapture(int index) const {
    if (index == 0 && captureCount() == 0) return pushString(lua_, matched());
    if (index >= captureCount()) throw PatternError("the replacement refers to a capture that the pattern lacks");
    const PatternMatcher::Capture& capture = matcher_.captures()[index];
    if (capture.open) throw PatternError("malformed pattern: a '(' has no ')'");
    if (capture.end == noMatch) return lua_pushinteger(lua_, lua_Integer(capture.start) + 1);
    pushString(lua_, text_.substr(capture.start, capture.end - capture.start));
  }

  /// Returns how many.
  [[nodiscard]] int pushCaptures(int least) const {
    const int count = std::max(least, captureCount());
    luaL_checkstack(lua_, count, nullptr);
    for (int index = 0; index < count; ++index) pushCapture(index);
    return count;
  }

 private:
  lua_State* lua_;
  std::string_view text_;
  bool anchored_;
  PatternMatcher matcher_;
};

int giveNil(lua_State* lua) {
  lua_pushnil(lua);
  return 1;
}

int giveRange(lua_State* lua, std::size_t start, std::size_t end) {
  lua_pushinteger(lua, lua_Integer(start) + 1);
  lua_pushinteger(lua, lua_Integer(end));
  return 2;
}

int stringFind(lua_State* lua) {
  const std::string_view text = stringArgument(lua, 1);
  const std::string_view pattern = stringArgument(lua, 2);
  const std::size_t from = startArgument(lua, 3, text);
  if (from > text.size()) return giveNil(lua);
  if (lua_toboolean(lua, 4) != 0 || pattern.find_first_of("^$*+?.([%-") == std::string_view::npos) {
    const auto* found =
        static_cast<const char*>(memmem(text.data() + from, text.size() - from, pattern.data(), pattern.size()));
    return found != nullptr ? giveRange(lua, found - text.data(), found - text.data() + pattern.size()) : giveNil(lua);
  }
  Search search(lua, text, pattern);
  if (!search.next(from)) return giveNil(lua);
  const int ends = giveRange(lua, search.start, search.end);
  return ends + search.pushCaptures(0);
}

int stringMatch(lua_State* lua) {
  const std::string_view text = stringArgument(lua, 1);
  Search search(lua, text, stringArgument(lua, 2));
  return search.next(startArgument(lua, 3, text)) ? search.pushCaptures(1) : giveNil(lua);
}

/// Its upvalues are the text, the pattern, where to go on from, and where the last match ended.
int nextMatch(lua_State* lua) {
  Search search(lua, stringAt(lua, lua_upvalueindex(1)), stringAt(lua, lua_upvalueindex(2)), false);
  search.end = lua_tointeger(lua, lua_upvalueindex(4));
  if (!search.next(lua_tointeger(lua, lua_upvalueindex(3)))) return 0;
  for (const int upvalue : {3, 4}) {
    lua_pushinteger(lua, lua_Integer(search.end));
    lua_replace(lua, lua_upvalueindex(upvalue));
  }
  return search.pushCaptures(1);
}

int stringGmatch(lua_State* lua) {
  const std::size_t from = startArgument(lua, 3, stringArgument(lua, 1));
  luaL_checkstring(lua, 2);
  lua_settop(lua, 2);
  lua_pushinteger(lua, lua_Integer(from));
  lua_pushinteger(lua, lua_Integer(noMatch));
  lua_pushcclosure(lua, catchable<nextMatch>, 4);
  return 1;
}

void addText(luaL_Buffer& result, std::string_view text) { luaL_addlstring(&result, text.data(), text.size()); }

/// Adds what gsub's third argument makes of the present match.
void addReplacement(lua_State* lua, const Search& search, luaL_Buffer& result) {
  if (lua_isstring(lua, 3) != 0) {
    std::string_view rest = stringAt(lua, 3);
    for (std::size_t mark = 0; (mark = rest.find('%')) != std::string_view::npos; rest.remove_prefix(mark + 2)) {
      addText(result, rest.substr(0, mark));
      const char name = mark + 1 < rest.size() ? rest[mark + 1] : '\0';
      if (name >= '1' && name <= '9') {
        search.pushCapture(name - '1');
        luaL_addvalue(&result);
      } else if (name == '%' || name == '0') {
        addText(result, name == '%' ? "%" : search.matched());
      } else {
        throw PatternError("in a replacement, '%' must be followed by a digit or another '%'");
      }
    }
    return addText(result, rest);
  }
  if (lua_istable(lua, 3)) {
    search.pushCapture(0);
    lua_gettable(lua, 3);
  } else {
    lua_pushvalue(lua, 3);
    lua_call(lua, search.pushCaptures(1), 1);
  }
  if (lua_isstring(lua, -1) != 0) return luaL_addvalue(&result);
  if (lua_toboolean(lua, -1) != 0) throw PatternError("a replacement must be a string, a number or false");
  lua_pop(lua, 1);
  addText(result, search.matched());
}

int stringGsub(lua_State* lua) {
  const std::string_view text = stringArgument(lua, 1);
  Search search(lua, text, stringArgument(lua, 2));
  luaL_argexpected(lua, lua_isstring(lua, 3) || lua_istable(lua, 3) || lua_isfunction(lua, 3), 3,
                   "string/function/table");
  const lua_Integer most = luaL_optinteger(lua, 4, LUA_MAXINTEGER);
  luaL_Buffer result;
  luaL_buffinit(lua, &result);
  std::size_t copied = 0;
  lua_Integer count = 0;
  for (; count < most && search.next(copied); ++count, copied = search.end) {
    runOf(lua)->budget.checkTime();
    addText(result, text.substr(copied, search.start - copied));
    addReplacement(lua, search, result);
  }
  addText(result, text.substr(copied));
  luaL_pushresult(&result);
  lua_pushinteger(lua, count);
  return 2;
}

}  // namespace

void openPatterns(lua_State* lua) {
  constexpr luaL_Reg functions[] = {{"find", catchable<stringFind>},
                                    {"match", catchable<stringMatch>},
                                    {"gmatch", catchable<stringGmatch>},
                                    {"gsub", catchable<stringGsub>},
                                    {}};
  lua_getglobal(lua, "string");
  luaL_setfuncs(lua, functions, 0);
  lua_pop(lua, 1);
}

}  // namespace heartloop
