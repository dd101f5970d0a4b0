#include "script/table.h"

#include <fmt/core.h>

#include <utility>

#include "script/lua_values.h"
#include "script/wording.h"

namespace heartloop {
namespace {

/// No node has this many, so a table with more shows an unknown one among those that are kept.
constexpr std::size_t maxFieldsKept = 48;

/// Enough for a table's keys and values, and for reading any one of them.
constexpr int slotsForTable = 2 * maxFieldsKept + 16;

}  // namespace

Table::Table(const Value& value)
    : value_(value),
      lua_(value.lua_),
      run_(*runOf(lua_)),
      kind_(value.kind()),
      stackBase_(lua_gettop(lua_)),
      firstField_(run_.openFields.size()) {
  if (!value.isTable()) value.expected("a table");
  self().blame([&] { run_.budget.enterTable(); });
  if (lua_checkstack(lua_, slotsForTable) == 0) self().fail("there is no memory left to read it");

  // Each field stays on the stack, above its name.
  int key = stackBase_ + 1;
  for (lua_pushnil(lua_); lua_next(lua_, value.slot_) != 0;) {
    if (lua_type(lua_, key) != LUA_TSTRING) {
      const lua_Integer index = lua_tointeger(lua_, key);
      if (index < 1) self().fail("its keys must be names, or whole numbers from 1 up");
      lastItem_ = std::max<std::int64_t>(lastItem_, index);
      ++itemCount_;
    } else if (fieldCount_ < maxFieldsKept) {
      const std::string_view name = stringAt(lua_, key);
      run_.openFields.push_back({name, key + 1, lua_type(lua_, key + 1), false});
      present_ |= bitOf(name);
      ++fieldCount_;
      lua_pushvalue(lua_, key);
      key += 2;
      continue;
    }
    lua_settop(lua_, key);
  }
  unreadFields_ = fieldCount_;
}

Table::~Table() {
  lua_settop(lua_, stackBase_);
  run_.openFields.resize(firstField_);
  run_.budget.leaveTable();
}

Value Table::find(std::string_view name) {
  for (Run::Field& field : std::span(run_.openFields).subspan(firstField_, fieldCount_)) {
    if (!sameName(field.name, name)) continue;
    if (!std::exchange(field.read, true)) --unreadFields_;
    return {lua_, this, name, field.slot, Value::typeOf(lua_, field.slot, field.type)};
  }
  return {lua_, this, name, 0, Value::Type::nil};
}

Value Table::push(std::int64_t index) {
  const int type = lua_rawgeti(lua_, value_.slot_, index);
  const int slot = lua_gettop(lua_);
  return {lua_, this, {}, slot, Value::typeOf(lua_, slot, type)};
}

Value Table::item(int index) {
  itemsRead_ = std::max<std::int64_t>(itemsRead_, index);
  if (lua_checkstack(lua_, LUA_MINSTACK) == 0) self().fail("there is no memory left to read it");
  return push(index);
}

Value Table::fieldOrItem(std::string_view name, int index) {
  if (const Value field = (*this)[name]) return field;
  Value unnamed = item(index);
  unnamed.name_ = name;
  return unnamed;
}

void Table::forEachItem(const std::function<void(const Value&)>& visit) {
  itemsRead_ = lastItem_;
  const int top = lua_gettop(lua_);
  const auto visitAt = [&](std::int64_t index) {
    if (const Value value = push(index)) visit(value);
    lua_settop(lua_, top);
  };
  if (lastItem_ > 1000) run_.budget.checkTime();
  if (lastItem_ <= 4 * itemCount_ + 64) {
    for (std::int64_t index = 1; index <= lastItem_; ++index) visitAt(index);
    return;
  }
  // Mostly holes, which may be too many to count through.
  std::vector<std::int64_t> indices;
  for (lua_pushnil(lua_); lua_next(lua_, value_.slot_) != 0; lua_pop(lua_, 1)) {
    if (lua_isinteger(lua_, -2) != 0) indices.push_back(lua_tointeger(lua_, -2));
  }
  std::ranges::sort(indices);
  std::ranges::for_each(indices, visitAt);
}

void Table::forEachChild(const std::function<void(const Value&)>& visit) {
  forEachItem([&](const Value& child) {
    if (!child.isTable() || !child.kind().empty() || child.isVector()) return visit(child);
    readTable(child, [&](Table& list) { list.forEachChild(visit); });
  });
}

void Table::refuseUnread() const {
  std::vector<std::string_view> known;
  for (const Name& name : std::span(asked_).first(std::min(askedCount_, asked_.size()))) {
    known.emplace_back(name.letters, name.count);
  }
  std::ranges::sort(known);
  known.erase(std::unique(known.begin(), known.end()), known.end());
  std::optional<std::string_view> unknown;  // The first by name, as Lua's order is not the same in every run.
  for (const Run::Field& field : std::span(run_.openFields).subspan(firstField_, fieldCount_)) {
    if (!field.read) unknown = std::min(unknown.value_or(field.name), field.name);
  }
  if (unknown && known.empty()) {
    self().fail(
        fmt::format("a plain list cannot have the field {}; is a name such as `group` missing before its brace?",
                    inQuotes(*unknown)));
  }
  if (unknown) {
    const std::string guess = didYouMean(*unknown, known);
    self().fail("unknown field " + inQuotes(*unknown) +
                (guess.empty() ? "; the fields are " + listed(known, "and") : guess));
  }
  self().fail(fmt::format("item {} has no meaning here; is its name missing?{}", lastItem_,
                          known.empty() ? "" : " The fields are " + listed(known, "and")));
}

}  // namespace heartloop
