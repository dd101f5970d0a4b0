/// The values that a user gives an animation with `--set`, converted to the types that it asks for.
#pragma once

#include <heartloop/core/color.h>

#include <limits>
#include <map>
#include <set>
#include <string>

namespace heartloop {

/// Each getter makes `name` a known parameter. It returns `fallback` if the user gave no value, and throws a
/// UsageError that names the parameter if the value is not of its type.
class Parameters {
 public:
  /// `given` must outlive this.
  explicit Parameters(const std::map<std::string, std::string>& given) : given_(&given) {}

  [[nodiscard]] std::string text(const std::string& name, std::string_view fallback);
  [[nodiscard]] double number(const std::string& name, double fallback,
                              double least = -std::numeric_limits<double>::max(),
                              double most = std::numeric_limits<double>::max());
  [[nodiscard]] bool flag(const std::string& name, bool fallback);
  [[nodiscard]] Color color(const std::string& name, Color fallback);

  /// As parseColor, but a wrong `name` that the user typed is their parameter's fault.
  [[nodiscard]] Color colorNamed(std::string_view name);

  /// One of `choices`, which the user may type in any letter case.
  [[nodiscard]] std::string choice(const std::string& name, std::string_view fallback,
                                   std::span<const std::string_view> choices);

  /// Throws a UsageError that lists the known parameters, if the user gave one that nothing asked for.
  void rejectUnknown() const;

 private:
  template <class Result, class Parse>
  Result read(const std::string& name, Result fallback, const Parse& parse);

  const std::map<std::string, std::string>* given_;
  std::set<std::string> known_;
};

}  // namespace heartloop
