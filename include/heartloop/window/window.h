/// A double-buffered X11 window, which presents pixels and reports input.
#pragma once

#include <heartloop/core/framebuffer.h>
#include <heartloop/window/events.h>

#include <chrono>
#include <optional>
#include <vector>

namespace heartloop {

using Instant = std::chrono::steady_clock::time_point;

struct WindowOptions {
  Size size{640, 480};
  std::string title = "heartloop";
  bool fullscreen = false;

  /// Borrows the window that XSCREENSAVER_WINDOW names, or else the root window.
  bool root = false;

  /// Borrows this window, whatever `root` says. A borrowed window keeps its own size, title and input.
  std::optional<unsigned long> id = {};

  /// May be null. It is read while the window is made.
  const Framebuffer* icon = nullptr;
};

/// Reads a window's number, in decimal or in hex after 0x. Throws Error for anything else.
[[nodiscard]] unsigned long parseWindowId(std::string_view text);

/// One thread uses it, though any may call wake() or draw in the back buffer. Alpha is ignored, which shows
/// transparent pixels over black.
class Window {
 public:
  struct Buffer {
    Framebuffer pixels;
    int index = 0;      ///< Which of the two it is.
    bool lost = false;  ///< It no longer holds what was last drawn in it.
  };

  /// Throws Error if there is no display, or no window to borrow.
  explicit Window(const WindowOptions& options);
  ~Window();

  /// As of the last wait().
  [[nodiscard]] Size size() const;
  [[nodiscard]] bool visible() const;

  /// Refreshes a second, of the fastest monitor. 60 where the server does not say.
  [[nodiscard]] double refreshRate() const;

  /// The buffer that is not on show, at the window's size. It is the caller's until present() or the next call.
  [[nodiscard]] Buffer backBuffer();

  /// Swaps the buffers. `changed` must cover every pixel that differs from the picture on show.
  void present(std::span<const Rect> changed);

  /// Asks for one Refreshed event, at the display's next refresh.
  void requestRefresh();

  /// Sleeps until the server has news, `descriptor` can be read, wake() is called or `deadline` passes. The result
  /// may be empty. Throws Error if the connection to the display is lost.
  [[nodiscard]] std::vector<WindowEvent> wait(Instant deadline = Instant::max(), int descriptor = -1);

  /// Ends the present wait(), or else the next.
  void wake();

  void setTitle(const std::string& title);
  void toggleFullscreen();

  /// Takes the window off the screen. The back buffer stays valid.
  void hide();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace heartloop
