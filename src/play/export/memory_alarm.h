/// Notices when frames that are drawn at once take too much memory together. Each has its own limits, but a scene that
/// goes near those would multiply them by the number of threads.
#pragma once

#include <cstdint>
#include <functional>
#include <thread>

namespace heartloop {

class MemoryAlarm {
 public:
  static constexpr std::int64_t defaultMaxGrowth = std::int64_t{1} << 30;

  /// It goes off once the process's peak has grown by `maxGrowth` bytes, or when `stop` is requested.
  MemoryAlarm(std::int64_t maxGrowth, const std::stop_token& stop);

  [[nodiscard]] std::stop_token token() const { return alarm_.get_token(); }
  [[nodiscard]] bool hasGoneOff() const { return alarm_.stop_requested(); }

 private:
  std::stop_source alarm_;
  std::stop_callback<std::function<void()>> relay_;
  std::jthread watcher_;
};

}  // namespace heartloop
