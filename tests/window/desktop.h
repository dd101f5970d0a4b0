/// A private X server, and a user who sits at it.
#pragma once

#include <heartloop/core/framebuffer.h>

#include <chrono>
#include <functional>

#include "support/process.h"

namespace heartloop::test {

/// Waits until `condition` holds. False if it never does.
[[nodiscard]] bool eventually(const std::function<bool()>& condition);

/// Whether no thread of the process wakes, over several refreshes of the display.
[[nodiscard]] bool sleeps(pid_t process);

[[nodiscard]] std::chrono::nanoseconds processorTime(pid_t process);

/// A field of /proc/PID/status, such as "VmRSS".
[[nodiscard]] long statusOf(pid_t process, std::string_view field);

/// An Xvfb with no window manager.
class Desktop {
 public:
  using Id = unsigned long;
  static constexpr Size screen{400, 300};

  explicit Desktop(int depth = 24, const Arguments& serverOptions = {});
  ~Desktop();

  /// For DISPLAY.
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] Id root() const;
  [[nodiscard]] bool hasExtension(const char* name) const;

  /// Waits for a window whose title holds "heartloop", and gives it the keyboard.
  [[nodiscard]] Id findWindow();

  /// A window that belongs to another program, which takes its clicks.
  [[nodiscard]] Id makeWindow(Rect place);

  /// Opaque, with each channel scaled to 8 bits. Empty if the window is not on the screen.
  [[nodiscard]] Framebuffer look(Id window);
  [[nodiscard]] Framebuffer look(Id window, Rect area);

  /// Of a property of strings or numbers. Empty if there is none.
  [[nodiscard]] std::string text(Id window, const char* property);
  [[nodiscard]] std::vector<unsigned long> numbers(Id window, const char* property);

  void focus(Id window);
  void press(const char* key);
  void hold(const char* key, bool down);
  void holdButton(bool down);
  void movePointer(int x, int y);

  void resize(Id window, Size size);
  void map(Id window, bool mapped);
  void destroy(Id window);
  void paintWhite(Id window, Rect area);

  // What a window manager does.
  void askToClose(Id window);
  void markMinimised(Id window, bool minimised);
  void disconnect(Id window);
  [[nodiscard]] bool answersPing(Id window);

 private:
  struct Client;
  Process server_;
  std::string name_;
  std::unique_ptr<Client> client_;
};

}  // namespace heartloop::test
