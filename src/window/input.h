/// The keyboard and the pointer: X's events in, the window's out.
#pragma once

#include <X11/Xlib.h>
#include <heartloop/window/events.h>

#include <optional>

namespace heartloop {

class InputReader {
 public:
  static constexpr long eventMask =
      KeyPressMask | KeyReleaseMask | FocusChangeMask | ButtonPressMask | ButtonReleaseMask | Button1MotionMask;

  explicit InputReader(Display* display);

  [[nodiscard]] std::optional<WindowEvent> read(XEvent& event);

 private:
  unsigned heldKey_ = 0;
  int pressedAt_ = 0;
  bool dragging_ = false;
};

}  // namespace heartloop
