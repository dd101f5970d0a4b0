/// The ways that work ends early. Each message is written for the user, and names the cause.
#pragma once

#include <functional>
#include <span>
#include <stdexcept>
#include <stop_token>
#include <string>
#include <string_view>

namespace heartloop {

/// The work failed.
struct Error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The work was asked for wrongly, and never began.
struct UsageError : Error {
  using Error::Error;
};

/// The caller no longer wants the result.
struct Cancelled : Error {
  Cancelled() : Error("interrupted") {}
};

inline void throwIfStopped(const std::stop_token& stop) {
  if (stop.stop_requested()) throw Cancelled();
}

/// Receives a line for the user about something that did not stop the work. Any thread may call it.
using Notify = std::function<void(std::string_view)>;

/// The name that takes the fewest typing corrections to reach from `typed`. Empty only if `names` is.
[[nodiscard]] std::string_view nearestName(std::string_view typed, std::span<const std::string_view> names);

}  // namespace heartloop
