#include <fmt/core.h>
#include <heartloop/core/error.h>
#include <heartloop/core/parse.h>
#include <heartloop/script/parameters.h>

#include <vector>

#include "script/wording.h"

namespace heartloop {

template <class Result, class Parse>
Result Parameters::read(const std::string& name, Result fallback, const Parse& parse) {
  known_.insert(name);
  const auto found = given_->find(name);
  if (found == given_->end()) return fallback;
  try {
    return parse(found->second);
  } catch (const Error& error) {
    throw UsageError(fmt::format("--set {}: {}", name, error.what()));
  }
}

std::string Parameters::text(const std::string& name, std::string_view fallback) {
  return read(name, std::string(fallback), [](const std::string& typed) { return typed; });
}

double Parameters::number(const std::string& name, double fallback, double least, double most) {
  return read(name, fallback, [&](const std::string& typed) {
    try {
      return parseNumber(typed, least, most);
    } catch (const Error&) {
      if (most < std::numeric_limits<double>::max()) throw;
      throw Error(inQuotes(typed) + " is not a number");
    }
  });
}

bool Parameters::flag(const std::string& name, bool fallback) {
  return read(name, fallback, [](const std::string& typed) {
    const std::string word = lowerCase(trimmed(typed));
    if (word == "true" || word == "yes" || word == "on" || word == "1") return true;
    if (word == "false" || word == "no" || word == "off" || word == "0") return false;
    throw Error(inQuotes(typed) + " is neither true nor false");
  });
}

Color Parameters::color(const std::string& name, Color fallback) { return read(name, fallback, parseColor); }

Color Parameters::colorNamed(std::string_view name) {
  try {
    return parseColor(name);
  } catch (const Error&) {
    for (const auto& [parameter, typed] : *given_) {
      if (typed == name && known_.contains(parameter)) return color(parameter, {});
    }
    throw;
  }
}

std::string Parameters::choice(const std::string& name, std::string_view fallback,
                               std::span<const std::string_view> choices) {
  return read(name, std::string(fallback), [&](const std::string& typed) {
    for (const std::string_view choice : choices) {
      if (lowerCase(choice) == lowerCase(trimmed(typed))) return std::string(choice);
    }
    throw Error(fmt::format("{} is not {}", inQuotes(typed), listed(choices, "or")));
  });
}

void Parameters::rejectUnknown() const {
  for (const auto& [name, value] : *given_) {
    if (known_.contains(name)) continue;
    const std::vector<std::string_view> names(known_.begin(), known_.end());
    throw UsageError(fmt::format("the scene has no parameter {}; it has {}", inQuotes(name),
                                 names.empty() ? "none" : listed(names, "and")));
  }
}

}  // namespace heartloop
