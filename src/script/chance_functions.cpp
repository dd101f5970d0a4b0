/// The functions that stand in for chance. Scenes are composed around their numbers, so those must never change.
#include <cstring>

#include "core/fingerprint.h"
#include "script/arguments.h"
#include "script/libraries.h"
#include "script/noise.h"

namespace heartloop {
namespace {

std::uint64_t hashOfText(std::string_view text) {
  std::uint64_t hash = text.size();
  for (std::uint64_t word = 0; text.size() >= sizeof word; text.remove_prefix(sizeof word)) {
    std::memcpy(&word, text.data(), sizeof word);
    hash = combine(hash, word);
  }
  for (const unsigned char letter : text) hash = combine(hash, letter);
  return hash;
}

int luaNoise(lua_State* lua) {
  std::array<double, 4> point{};
  for (int axis = 0; axis < 4; ++axis) {
    if (!lua_isnoneornil(lua, axis + 1)) point[axis] = numberArgument(lua, axis + 1, "noise");
  }
  return give(lua, perlinNoise(point));
}

int luaRandom(lua_State* lua) {
  std::uint64_t hash = 0;
  for (int slot = 1, count = lua_gettop(lua); slot <= count; ++slot) {
    if (lua_type(lua, slot) == LUA_TSTRING) {
      hash = combine(hash, hashOfText(stringAt(lua, slot)));
    } else if (lua_isboolean(lua, slot)) {
      hash = combine(hash, 1 + lua_toboolean(lua, slot));
    } else {
      // 3 and 3.0 hash alike, and so do 0 and −0. The turn brings the bits that vary most to the low end.
      hash = combine(hash, std::rotl(std::bit_cast<std::uint64_t>(numberArgument(lua, slot, "random") + 0.0), 32));
    }
  }
  return give(lua, double(std::int64_t(combine(hash, 0) >> 11)) * 0x1p-53);
}

}  // namespace

void openChanceFunctions(lua_State* lua) {
  lua_register(lua, "noise", guarded<luaNoise>);
  lua_register(lua, "random", guarded<luaRandom>);
}

}  // namespace heartloop
