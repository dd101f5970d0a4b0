/// Pixels that an X server can read: in shared memory where it can attach some, and through the socket where not.
#pragma once

#include <X11/Xlib.h>
#include <X11/extensions/XShm.h>
#include <heartloop/core/framebuffer.h>

namespace heartloop {

class ServerImage {
 public:
  /// `window` gives the pixel format, which must be TrueColor.
  ServerImage(Display* display, const XWindowAttributes& window, Size size);
  ServerImage(const ServerImage&) = delete;
  ServerImage& operator=(const ServerImage&) = delete;
  ~ServerImage();

  /// Always in the layout of Pixel, whatever the server's is.
  [[nodiscard]] Framebuffer& pixels() { return pixels_; }

  /// The server's number for a colour.
  [[nodiscard]] unsigned long encode(Pixel pixel) const;

  /// Sends `areas`, which must not overlap, to the same places in `target` moved by `offset`.
  void put(Drawable target, GC context, std::span<const Rect> areas, glm::ivec2 offset);

  /// Returns once the server has finished reading the pixels.
  void reclaim();

 private:
  [[nodiscard]] bool share(std::size_t bytes);
  void convert(Rect area);

  Display* display_;
  XImage image_{};
  XShmSegmentInfo segment_{};
  Framebuffer unshared_;
  Framebuffer pixels_;
  bool converts_ = false;
  std::uint32_t channelCodes_[3][256]{};  ///< What each level of blue, green and red adds to the server's number.
  unsigned long lastPut_ = 0;
};

}  // namespace heartloop
