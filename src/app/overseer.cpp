#include "app/overseer.h"

#include <fmt/core.h>

#include <cstdlib>

#include "core/clocks.h"
#include "core/sleep.h"

namespace heartloop {
namespace {

constexpr Seconds timeForFrame{20};
constexpr Seconds timeForOpening{60};

/// A larger picture, or one with more samples, gets more time in proportion.
constexpr Size ordinarySize{1280, 720};
constexpr double ordinarySamples = 16;

/// A scene that chooses its own size gains no time past this.
constexpr Size largestTrustedSize{3840, 2160};

constexpr std::chrono::milliseconds betweenLooks{100};
constexpr std::chrono::milliseconds timeToStop{1000};

}  // namespace

Seconds frameTimeLimit(const Request& request, Size size) {
  const SceneOptions& asked = request.sceneOptions;
  const auto pixels = double(asked.size ? size.area() : std::min(size.area(), largestTrustedSize.area()));
  return request.timeLimit.value_or(timeForFrame * std::max(1.0, pixels / double(ordinarySize.area())) *
                                    std::max(1.0, asked.samples.value_or(1) / ordinarySamples));
}

Seconds openingTimeLimit(const Request& request) {
  const Size size = request.sceneOptions.size.value_or(Animation().size);
  return request.timeLimit.value_or(std::max(timeForOpening, frameTimeLimit(request, size)));
}

Overseer::Overseer(std::string scene, Seconds limit, const std::stop_token& interrupt, Notify lastWords)
    : scene_(std::move(scene)),
      lastWords_(std::move(lastWords)),
      limit_(limit),
      relay_(interrupt, [this] { stop_.request_stop(); }),
      thread_([this](const std::stop_token& finished) { watch(finished); }) {}

void Overseer::throwIfLate() const {
  if (late_) throw Error(complaint());
}

void Overseer::watch(const std::stop_token& finished) {
  Seconds spent{0};
  for (Seconds before = processTime(); spent < limit_.load();) {
    if (!sleepUnless(finished, betweenLooks)) return;
    const Seconds now = processTime();
    spent += std::min<Seconds>(now - before, betweenLooks);
    if (progressed_.exchange(false)) spent = {};
    before = now;
  }
  late_ = true;
  stop_.request_stop();
  if (!sleepUnless(finished, timeToStop)) return;
  lastWords_(complaint());
  std::_Exit(EXIT_FAILURE);
}

std::string Overseer::complaint() const {
  return fmt::format("{}: a frame is past its time limit of {:g} seconds to draw; --time-limit SECONDS allows more",
                     scene_, std::round(limit_.load().count() * 10) / 10);
}

}  // namespace heartloop
