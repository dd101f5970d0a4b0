/// The link to an X server.
#pragma once

#include <X11/Xlib.h>

#include <memory>

namespace heartloop {

/// Xlib's own name for this is Window.
using WindowId = ::Window;

/// A request that the server refuses is dropped in silence, since any window may vanish at any moment.
/// Where a refusal matters, the caller looks at the request's effect.
class Connection {
 public:
  /// Opens the display that DISPLAY names, or throws Error.
  Connection();
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection();

  [[nodiscard]] Display* display() const { return display_; }

  void throwIfLost() const;

 private:
  Display* display_ = nullptr;
  bool lost_ = false;
};

}  // namespace heartloop
