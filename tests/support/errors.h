/// Reading what an error says.
#pragma once

#include <heartloop/core/error.h>

namespace heartloop::test {

/// The message of the Error that `work` throws, or "no error".
inline std::string errorFrom(const std::function<void()>& work) {
  try {
    work();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

inline bool mentions(std::string_view text, std::string_view words) {
  return text.find(words) != std::string_view::npos;
}

}  // namespace heartloop::test
