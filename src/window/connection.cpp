#include "window/connection.h"

#include <fmt/core.h>
#include <heartloop/core/error.h>

namespace heartloop {

Connection::Connection() : display_(XOpenDisplay(nullptr)) {
  if (display_ == nullptr) {
    const std::string_view name = XDisplayName(nullptr);
    const std::string cause =
        name.empty() ? "there is no display (DISPLAY is not set)" : fmt::format("cannot open the display \"{}\"", name);
    throw Error(cause + "; to write a file instead, add -o, as in -o heart.gif");
  }
  // Xlib's own handlers end the process.
  XSetErrorHandler([](Display*, XErrorEvent*) { return 0; });
  XSetIOErrorHandler([](Display*) { return 0; });
  XSetIOErrorExitHandler(
      display_, [](Display*, void* lost) { *static_cast<bool*>(lost) = true; }, &lost_);
}

Connection::~Connection() { XCloseDisplay(display_); }

void Connection::throwIfLost() const {
  if (lost_) throw Error("the connection to the display was lost");
}

}  // namespace heartloop
