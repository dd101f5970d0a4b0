/// The display's beat: from the Present extension, or from a timer on a server that lacks it.
#pragma once

#include <heartloop/window/window.h>

#include "window/connection.h"

namespace heartloop {

class RefreshClock {
 public:
  RefreshClock(Display* display, WindowId window, WindowId root);

  [[nodiscard]] double rate() const { return rate_; }

  /// Asks for the next beat, unless that has been done.
  void request();

  /// When to wake for a beat that no event will bring.
  [[nodiscard]] Instant deadline() const { return waiting_ && !presentOpcode_ ? due_ : Instant::max(); }

  void notice(XGenericEventCookie& event);

  /// True once for each request, when its beat has come.
  [[nodiscard]] bool takeBeat();

 private:
  Display* display_;
  WindowId window_;
  double rate_;
  std::optional<int> presentOpcode_;
  std::uint64_t refreshCount_ = 0;
  bool waiting_ = false;
  Instant due_;
};

}  // namespace heartloop
