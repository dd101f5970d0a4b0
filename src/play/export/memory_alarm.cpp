#include "play/export/memory_alarm.h"

#include <sys/resource.h>

#include "core/sleep.h"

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
        while (peakBytes() <= most) {
          if (!sleepUnless(finished, betweenLooks)) return;
        }
        alarm_.request_stop();
      }) {}

}  // namespace heartloop
