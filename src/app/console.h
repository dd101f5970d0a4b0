/// Standard error: messages, and a progress bar beneath them.
#pragma once

#include <chrono>
#include <mutex>
#include <string_view>

namespace heartloop {

/// Any thread may use it.
class Console {
 public:
  Console();
  ~Console();

  void say(std::string_view line);

  /// The bar shows only on a terminal, and only once the work has proved long.
  void showProgress(double share);

 private:
  void eraseBar();

  std::mutex mutex_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::chrono::steady_clock::time_point nextRedraw_;
  bool terminal_;
  bool barShown_ = false;
};

}  // namespace heartloop
