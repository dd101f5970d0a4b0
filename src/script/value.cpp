#include <fmt/core.h>

#include "script/lua_values.h"
#include "script/table.h"
#include "script/wording.h"

namespace heartloop {
namespace {

bool fitsFloat(double number) { return std::abs(number) <= std::numeric_limits<float>::max(); }

}  // namespace

Value::Value(lua_State* lua, int slot, std::string_view name)
    : Value(lua, nullptr, name, slot, typeOf(lua, slot, lua_type(lua, slot))) {}

Value::Type Value::typeOf(lua_State* lua, int slot, int luaType) {
  switch (luaType) {
    case LUA_TNONE:
    case LUA_TNIL:
      return Type::nil;
    case LUA_TBOOLEAN:
      return lua_toboolean(lua, slot) != 0 ? Type::yes : Type::no;
    case LUA_TLIGHTUSERDATA:
      return Type::color;
    case LUA_TNUMBER:
      return Type::number;
    case LUA_TSTRING:
      return Type::string;
    case LUA_TTABLE:
      return Type::table;
    case LUA_TFUNCTION:
      return Type::function;
    default:
      return Type::other;
  }
}

Run& Value::run() const { return *runOf(lua_); }

bool Value::isVector() const {
  if (!isTable()) return false;
  const bool startsWithNumber = lua_rawgeti(lua_, slot_, 1) == LUA_TNUMBER;
  lua_pop(lua_, 1);
  return startsWithNumber;
}

std::string_view Value::kind() const {
  if (!isTable() || lua_getmetatable(lua_, slot_) == 0) return {};
  lua_rawgeti(lua_, -1, kindKey);
  const auto place = std::size_t(lua_tointeger(lua_, -1)) - 1;
  lua_pop(lua_, 2);
  const std::vector<std::string_view>& kinds = run().scene.kinds;
  return place < kinds.size() ? kinds[place] : std::string_view();
}

const void* Value::identity() const { return isTable() || isString() ? lua_topointer(lua_, slot_) : nullptr; }

double Value::number() const {
  if (!isNumber()) expected("a number");
  const double number = lua_tonumber(lua_, slot_);
  if (!fitsFloat(number)) expected("a finite number");
  return number;
}

double Value::number(double fallback, double least, double most) const {
  if (!*this) return fallback;
  const double found = number();
  if (found < least || found > most) expected(fmt::format("a number from {} to {}", least, most));
  return found;
}

int Value::integer(int fallback, int least, int most) const {
  const double found = number(fallback, least, most);
  if (found != std::floor(found)) expected("a whole number");
  return int(found);
}

float Value::length() const {
  const double found = number();
  if (found < -1e-9) expected("a number that is not negative");  // Rounding may leave a hair under 0.
  return float(std::max(found, 0.0));
}

bool Value::boolean(bool fallback) const {
  if (type_ > Type::yes) expected("true or false");
  return type_ == Type::nil ? fallback : type_ == Type::yes;
}

std::string_view Value::string() const {
  if (!isString()) expected("a string");
  return stringAt(lua_, slot_);
}

std::string Value::text() const {
  if (!isNumber()) return std::string(string());
  if (lua_isinteger(lua_, slot_) != 0) return std::to_string(lua_tointeger(lua_, slot_));
  return fmt::format("{:.14g}", number());
}

Color Value::color() const {
  if (type_ == Type::color) return colorAt(lua_, slot_);
  if (isString()) return blame([&] { return run().parameters.colorNamed(string().substr(0, 64)); });
  if (!isVector()) expected("a colour");
  std::array<double, 4> parts{0, 0, 0, 1};
  numbers(parts, 3);
  if (std::ranges::max(parts) > 1 || std::ranges::min(parts) < 0) fail("a colour's parts run from 0 to 1");
  return {float(parts[0]), float(parts[1]), float(parts[2]), float(parts[3])};
}

std::size_t Value::numbers(std::span<double> into, std::size_t least) const {
  const std::size_t count = isTable() ? lua_rawlen(lua_, slot_) : 0;
  if (count < least || count > into.size()) {
    expected(least == into.size() ? fmt::format("a list of {} numbers", least)
                                  : fmt::format("a list of {} to {} numbers", least, into.size()));
  }
  for (std::size_t i = 0; i < count; ++i) {
    const int type = lua_rawgeti(lua_, slot_, lua_Integer(i) + 1);
    into[i] = lua_tonumber(lua_, -1);
    if (type != LUA_TNUMBER || !fitsFloat(into[i])) {
      Value(lua_, owner_, name_, lua_gettop(lua_), typeOf(lua_, -1, type)).expected("finite numbers");
    }
    lua_pop(lua_, 1);
  }
  return count;
}

Vec2 Value::vec2() const {
  std::array<double, 2> parts{};
  numbers(parts, 2);
  return {parts[0], parts[1]};
}

glm::vec3 Value::vec3() const {
  if (!*this) expected("a list of 3 numbers");
  return vec3({0, 0, 0});
}

glm::vec3 Value::vec3(glm::vec3 fallback) const {
  if (!*this) return fallback;
  std::array<double, 3> parts{0, 0, fallback.z};
  numbers(parts, 2);
  return {parts[0], parts[1], parts[2]};
}

std::size_t Value::choice(std::span<const std::string_view> names) const {
  const auto found = isString() ? std::ranges::find(names, string()) : names.end();
  if (found != names.end()) return found - names.begin();
  if (!isString()) expected(listed(names, "or"));
  fail(fmt::format("{} is not {}{}", inQuotes(string()), listed(names, "or"), didYouMean(string(), names)));
}

Vec2 Value::pointAt(double u) const {
  if (type_ != Type::function) expected("a function that returns x, y");
  const int top = lua_gettop(lua_);
  lua_pushvalue(lua_, slot_);
  lua_pushnumber(lua_, u);
  callScript(lua_, 1, 2);
  const auto result = [&](int slot) {
    return Value(lua_, owner_, "its result", slot, typeOf(lua_, slot, lua_type(lua_, slot)));
  };
  const Value first = result(top + 1);
  const Vec2 point = first.isTable() ? first.vec2() : Vec2(first.number(), result(top + 2).number());
  lua_settop(lua_, top);
  return point;
}

std::string Value::description() const {
  if (type_ == Type::nil) return "nothing";
  if (type_ <= Type::yes) return type_ == Type::yes ? "true" : "false";
  if (type_ == Type::color) return "a colour";
  if (isString()) return inQuotes(string());
  if (isNumber()) {
    const double number = lua_tonumber(lua_, slot_);
    return std::isnan(number) ? "NaN" : fmt::format("{}", number);
  }
  if (!kind().empty()) return fmt::format("`{}`", kind());
  if (isTable() && lua_rawlen(lua_, slot_) > 0) return fmt::format("a list of {}", lua_rawlen(lua_, slot_));
  return fmt::format("a {}", luaL_typename(lua_, slot_));
}

void Value::expected(std::string_view wanted) const {
  std::string problem = fmt::format("expected {}, got {}", wanted, description());
  if (type_ == Type::nil && owner_ != nullptr && !name_.empty()) {
    // A missing field is most often a misspelt one.
    std::vector<std::string_view> unread;
    for (const Run::Field& field : std::span(run().openFields).subspan(owner_->firstField_, owner_->fieldCount_)) {
      if (!field.read) unread.push_back(field.name);
    }
    if (!unread.empty()) problem += fmt::format("; the nearest field that it has is '{}'", nearestName(name_, unread));
  }
  fail(problem);
}

void Value::fail(std::string_view problem) const {
  // The way to this value from the nearest node, such as "sphere: material: color: ".
  std::string message(problem);
  for (const Value* step = this;; step = &step->owner_->value_) {
    if (!step->name_.empty()) message = fmt::format("{}: {}", step->name_, message);
    const Table* table = step->owner_;
    if (table == nullptr) throw NodeError(message, nullptr);
    if (!table->kind_.empty()) {
      throw NodeError(fmt::format("{}: {}", table->kind_, message), lua_topointer(lua_, table->value_.slot_));
    }
  }
}

void Value::takeBlame() const {
  try {
    throw;
  } catch (const Error& error) {
    if (typeid(error) != typeid(Error)) throw;  // The other kinds already say whose fault they are.
    fail(error.what());
  }
}

}  // namespace heartloop
