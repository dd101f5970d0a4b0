/// Reading the tables that a scene builds.
///
/// The code that reads a node is the only list of its fields. A Table notes each name that it is asked for, and
/// `finish` refuses any other, giving the nearest. So ask for every field, whether or not its value will be used:
///
///     Path readRect(Table& node) { return rectPath(node["size"].factors2({1, 1}), node["corner"].length(0)); }
#pragma once

#include <array>
#include <glm/vec3.hpp>
#include <initializer_list>

#include "script/run.h"

namespace heartloop {

class Table;

/// A fault in a node. The interpreter adds the file and the line.
struct NodeError : Error {
  NodeError(const std::string& message, const void* node) : Error(message), node(node) {}
  const void* node;
};

/// A field or an item of a Table, valid while that is open. A getter throws a NodeError if the value is not what it
/// wants. One with a `fallback` returns that for nil or false.
class Value {
 public:
  /// What stands at `slot` on the stack of `lua`. Errors call it `name`.
  Value(lua_State* lua, int slot, std::string_view name);

  /// Neither nil nor false.
  explicit operator bool() const { return type_ > Type::no; }

  [[nodiscard]] bool isNumber() const { return type_ == Type::number; }
  [[nodiscard]] bool isString() const { return type_ == Type::string; }
  [[nodiscard]] bool isTable() const { return type_ == Type::table; }

  /// A table whose first item is a number.
  [[nodiscard]] bool isVector() const;

  /// What `rgb` returns, a string or a vector.
  [[nodiscard]] bool isColor() const { return type_ == Type::color || isString() || isVector(); }

  /// The constructor that made it, such as "heart". Empty for anything else.
  [[nodiscard]] std::string_view kind() const;

  /// The same for two values that are one table or one string. Null for anything else.
  [[nodiscard]] const void* identity() const;

  /// Always finite, also as a float.
  [[nodiscard]] double number() const;
  [[nodiscard]] double number(double fallback) const { return *this ? number() : fallback; }
  [[nodiscard]] double number(double fallback, double least, double most) const;
  [[nodiscard]] int integer(int fallback, int least, int most) const;

  /// Not negative.
  [[nodiscard]] float length(float fallback) const { return *this ? length() : fallback; }
  [[nodiscard]] float length() const;

  /// Only nil gives `fallback`.
  [[nodiscard]] bool boolean(bool fallback) const;

  [[nodiscard]] std::string_view string() const;
  [[nodiscard]] std::string_view string(std::string_view fallback) const { return *this ? string() : fallback; }

  /// A string, or a number as Lua would print it.
  [[nodiscard]] std::string text() const;

  [[nodiscard]] Color color() const;
  [[nodiscard]] Color color(Color fallback) const { return *this ? color() : fallback; }

  /// Reads a vector of `least` to `into.size()` numbers, and returns how many it had.
  std::size_t numbers(std::span<double> into, std::size_t least) const;

  [[nodiscard]] Vec2 vec2() const;
  [[nodiscard]] Vec2 vec2(Vec2 fallback) const { return *this ? vec2() : fallback; }

  /// {x, y} will do, with z = 0, or with that of `fallback`.
  [[nodiscard]] glm::vec3 vec3() const;
  [[nodiscard]] glm::vec3 vec3(glm::vec3 fallback) const;

  /// One number for all axes, or one for each.
  [[nodiscard]] Vec2 factors2(Vec2 fallback) const { return isNumber() ? Vec2(float(number())) : vec2(fallback); }
  [[nodiscard]] glm::vec3 factors3(glm::vec3 fallback) const {
    return isNumber() ? glm::vec3(float(number())) : vec3(fallback);
  }

  /// The place of this string among `names`.
  [[nodiscard]] std::size_t choice(std::span<const std::string_view> names) const;

  /// `names` are those of the enumerators, in order.
  template <class Enum>
  [[nodiscard]] Enum choice(Enum fallback, std::initializer_list<std::string_view> names) const {
    return *this ? Enum(choice(names)) : fallback;
  }

  /// Calls this function with `u`, for the x and y that it returns.
  [[nodiscard]] Vec2 pointAt(double u) const;

  /// The file that this string names, from the scene's FileCache.
  template <class Loaded, class Load, class Bytes>
  [[nodiscard]] std::shared_ptr<const Loaded> file(const Load& load, const Bytes& bytes) const {
    FileCache& files = run().scene.files;
    const auto untimed = [&](const std::filesystem::path& file) {
      return run().budget.offTheClock([&] { return load(file); });
    };
    return blame([&] { return files.get<Loaded>(files.locate(string()), untimed, bytes); });
  }

  /// Runs `work`, and reports an Error from it as this value's fault.
  template <class Work>
  auto blame(const Work& work) const {
    try {
      return work();
    } catch (const Error&) {
      takeBlame();
    }
  }

  [[noreturn]] void fail(std::string_view problem) const;

  /// Fails with "expected `wanted`, got" and what this is.
  [[noreturn]] void expected(std::string_view wanted) const;

  [[nodiscard]] Run& run() const;

 private:
  friend class Table;
  enum class Type { nil, no, yes, color, number, string, table, function, other };

  Value(lua_State* lua, const Table* owner, std::string_view name, int slot, Type type)
      : lua_(lua), owner_(owner), name_(name), slot_(slot), type_(type) {}

  [[nodiscard]] static Type typeOf(lua_State* lua, int slot, int luaType);
  [[nodiscard]] std::string description() const;
  [[noreturn]] void takeBlame() const;

  lua_State* lua_;
  const Table* owner_;
  std::string_view name_;  ///< Empty for an item.
  int slot_;
  Type type_;
};

/// A node or a plain table, open for reading. Tables close in the reverse of the order in which they opened.
class Table {
 public:
  /// Throws a NodeError unless `value` is a table, and within the run's budget.
  explicit Table(const Value& value);
  Table(const Table&) = delete;
  Table& operator=(const Table&) = delete;
  ~Table();

  /// As Value::kind.
  [[nodiscard]] std::string_view kind() const { return kind_; }
  [[nodiscard]] Run& run() const { return run_; }

  /// The table as a whole, to `fail` or `blame`.
  [[nodiscard]] Value self() const { return {lua_, this, {}, value_.slot_, Value::Type::table}; }

  /// `name` must outlive this.
  [[nodiscard]] Value operator[](std::string_view name) {
    asked_[askedCount_++ % asked_.size()] = {name.data(), name.size()};
    return (present_ & bitOf(name)) != 0 ? find(name) : Value(lua_, this, name, 0, Value::Type::nil);
  }

  /// Counts from 1, as Lua does.
  [[nodiscard]] Value item(int index);

  /// The field `name`, which may also be given without a name, as the item at `index`.
  [[nodiscard]] Value fieldOrItem(std::string_view name, int index = 1);

  /// Calls `visit` with each item in order, but for nil and false.
  void forEachItem(const std::function<void(const Value&)>& visit);

  /// The same, with plain lists replaced by their items. A vector is not a list.
  void forEachChild(const std::function<void(const Value&)>& visit);

  /// Throws a NodeError if the table has a field or an item that nothing asked for.
  void finish() const {
    if (unreadFields_ > 0 || lastItem_ > itemsRead_) refuseUnread();
  }

  /// As ==, which is slower for short names because it calls memcmp.
  [[nodiscard]] static bool sameName(std::string_view a, std::string_view b) {
    return a.size() == b.size() && std::mismatch(a.begin(), a.end(), b.begin()).first == a.end();
  }

 private:
  friend class Value;

  /// A quick test that rules out most of the fields that a table does not have.
  [[nodiscard]] static constexpr std::uint64_t bitOf(std::string_view name) {
    return std::uint64_t{1} << (name.empty() ? 0 : (name.front() * 5 + name.back() + name.size() * 11) % 64);
  }
  [[nodiscard]] Value find(std::string_view name);
  [[nodiscard]] Value push(std::int64_t index);
  [[noreturn]] void refuseUnread() const;

  struct Name {
    const char* letters;
    std::size_t count;
  };

  Value value_;
  lua_State* lua_;
  Run& run_;
  std::string_view kind_;
  int stackBase_;
  std::size_t firstField_;
  std::size_t fieldCount_ = 0;
  std::size_t unreadFields_ = 0;
  std::uint64_t present_ = 0;
  std::int64_t itemCount_ = 0;
  std::int64_t lastItem_ = 0;
  std::int64_t itemsRead_ = 0;
  std::size_t askedCount_ = 0;
  std::array<Name, 48> asked_;  ///< Left unset until used, as a frame opens thousands of tables.
};

/// Opens `value`, reads it with `read(Table&)`, and finishes it. An Error on the way is reported as the table's fault.
template <class Read>
auto readTable(const Value& value, const Read& read) {
  Table table(value);
  return table.self().blame([&] {
    if constexpr (std::is_void_v<decltype(read(table))>) {
      read(table);
      table.finish();
    } else {
      auto result = read(table);
      table.finish();
      return result;
    }
  });
}

/// The entry of `entries` whose `name` is `kind`, or null.
template <class Entries>
[[nodiscard]] auto findKind(const Entries& entries, std::string_view kind) -> decltype(&*std::begin(entries)) {
  for (const auto& entry : entries) {
    if (Table::sameName(entry.name, kind)) return &entry;
  }
  return nullptr;
}

}  // namespace heartloop
