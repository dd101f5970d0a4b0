#include "play/export/memory_alarm.h"

#include <sys/resource.h>

#include <condition_variable>

namespace heartloop {
namespace {

std::int64_t peakBytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return std::int64_t{usage.ru_maxrss} * 1024;
}

}  // namespace

MemoryAlarm::MemoryAlarm(std::int64_t maxGrowth, const std::stop_token& stop)
    : relay_(stop, [this] { alarm_.request_stop(); }),
      watcher_([this, most = peakBytes() + maxGrowth](const std::stop_token& finished) {
        constexpr std::chrono::milliseconds betweenLooks{20};
        std::mutex mutex;
        std::unique_lock lock(mutex);
        while (peakBytes() <= most) {
          if (std::condition_variable_any().wait_for(lock, finished, betweenLooks,
                                                     [&] { return finished.stop_requested(); })) {
            return;
          }
        }
        alarm_.request_stop();
      }) {}

}  // namespace heartloop
