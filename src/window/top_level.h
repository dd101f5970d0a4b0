/// A window of our own, and its dealings with the window manager.
#pragma once

#include <heartloop/window/window.h>

#include "window/connection.h"

namespace heartloop {

/// The window lasts as long as the connection.
class TopLevel {
 public:
  /// Makes and maps the window, which reports `events`.
  TopLevel(Display* display, const WindowOptions& options, long events);

  [[nodiscard]] WindowId id() const { return window_; }

  /// Some window managers leave a minimised window mapped, and only say so.
  [[nodiscard]] bool minimised() const { return minimised_; }

  void setTitle(const std::string& title);
  void toggleFullscreen();

  /// Answers the window manager. True if it asks for the window to close.
  [[nodiscard]] bool answer(const XClientMessageEvent& message);

  void notice(const XPropertyEvent& change);

 private:
  /// Xlib remembers the answers.
  [[nodiscard]] Atom atom(const char* name) const { return XInternAtom(display_, name, False); }

  void setProperty(const char* name, Atom type, unsigned long value);
  void setIcon(const Framebuffer& icon);
  void tellManager(XClientMessageEvent message);

  /// With no window manager, nobody else will resize it.
  void fillScreen(bool fill);

  Display* display_;
  WindowId root_;
  WindowId window_ = 0;
  Rect windowed_;
  bool fillsScreen_ = false;
  bool minimised_ = false;
};

}  // namespace heartloop
