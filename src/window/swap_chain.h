/// A window's two buffers: one on show, and one to draw in.
#pragma once

#include <heartloop/window/window.h>

#include "window/connection.h"
#include "window/server_image.h"

namespace heartloop {

class SwapChain {
 public:
  /// A window of our `own` has its background follow the picture. Throws Error unless it has true colour.
  SwapChain(Display* display, WindowId window, const XWindowAttributes& attributes, bool own);
  SwapChain(const SwapChain&) = delete;
  SwapChain& operator=(const SwapChain&) = delete;
  ~SwapChain();

  [[nodiscard]] Window::Buffer back(Size size);
  void swap(std::span<const Rect> changed, Size windowSize);

  /// Sends all of the front buffer, centred if the window has been resized since it was drawn.
  void repaint(Size windowSize);

 private:
  struct Slot {
    std::optional<ServerImage> image;  ///< It has room to spare, so that most resizes need no new one.
    Size size;
  };

  Display* display_;
  WindowId window_;
  XWindowAttributes attributes_;
  bool own_;
  GC context_ = nullptr;
  Slot slots_[2];
  int front_ = 0;
  Pixel background_ = 0;
};

}  // namespace heartloop
