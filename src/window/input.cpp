#include "window/input.h"

#include <X11/XKBlib.h>

#include <cstdlib>
#include <utility>

namespace heartloop {

// A held key then repeats its press with no release between.
InputReader::InputReader(Display* display) { XkbSetDetectableAutoRepeat(display, True, nullptr); }

std::optional<WindowEvent> InputReader::read(XEvent& event) {
  constexpr int clickWobble = 3;  // Pixels that a click may move by, and not be a drag.
  switch (event.type) {
    case KeyPress: {
      const char* name = XKeysymToString(XLookupKeysym(&event.xkey, 0));
      const bool repeated = std::exchange(heldKey_, event.xkey.keycode) == event.xkey.keycode;
      if (name != nullptr) return KeyPressed{name, repeated && event.xkey.send_event == False};
      break;
    }
    case KeyRelease:
    case FocusOut:
      heldKey_ = 0;
      break;
    case ButtonPress:
      pressedAt_ = event.xbutton.x;
      break;
    case MotionNotify:
      dragging_ = dragging_ || std::abs(event.xmotion.x - pressedAt_) > clickWobble;
      if (dragging_) return Dragged{event.xmotion.x};
      break;
    case ButtonRelease:
      if (event.xbutton.button == Button1 && std::exchange(dragging_, false)) return DragEnded{};
      break;
    default:
      break;
  }
  return {};
}

}  // namespace heartloop
