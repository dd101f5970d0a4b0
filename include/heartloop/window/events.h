/// What a window reports.
#pragma once

#include <string>
#include <variant>

namespace heartloop {

/// The user closed the window, or its owner destroyed it.
struct Closed {};

struct KeyPressed {
  std::string key;        ///< X's name for the key without Shift, such as "q", "space", "Left" or "Escape".
  bool repeated = false;  ///< The key is being held down.
};

/// The pointer moved with its first button down.
struct Dragged {
  int x = 0;  ///< From the window's left edge. It may lie outside.
};

/// The button came up after a drag.
struct DragEnded {};

/// The display has begun the refresh that Window::requestRefresh asked for.
struct Refreshed {};

/// The descriptor that was given to Window::wait has something to read.
struct Readable {};

using WindowEvent = std::variant<Closed, KeyPressed, Dragged, DragEnded, Refreshed, Readable>;

}  // namespace heartloop
