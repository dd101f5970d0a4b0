/// Ends work that nobody is watching, once it has spent too long on one frame.
///
/// A script has a limit of its own, but ten lines can describe a picture that would take days to draw.
#pragma once

#include <atomic>
#include <thread>

#include "app/option.h"

namespace heartloop {

/// What one frame may take. Unless the user sets it, it grows with the pixels and the samples that they ask for.
[[nodiscard]] Seconds frameTimeLimit(const Request& request, Size size);

/// The same for opening a scene, which includes reading its meshes.
[[nodiscard]] Seconds openingTimeLimit(const Request& request);

/// Time counts only while the program runs, so neither a busy machine nor Ctrl-Z fails a frame.
class Overseer {
 public:
  /// If the work does not heed its stop within a second, `lastWords` gets the complaint and the program ends.
  Overseer(std::string scene, Seconds limit, const std::stop_token& interrupt, Notify lastWords);

  /// Requested by `interrupt`, and when the time is up.
  [[nodiscard]] std::stop_token stop() const { return stop_.get_token(); }

  void setLimit(Seconds limit) {
    noteProgress();
    limit_ = limit;
  }

  /// Starts the clock again. Any thread may call it.
  void noteProgress() { progressed_.store(true, std::memory_order_relaxed); }

  /// Throws an Error that names the limit, if that is why the work was stopped.
  void throwIfLate() const;

 private:
  void watch(const std::stop_token& finished);
  [[nodiscard]] std::string complaint() const;

  std::string scene_;
  Notify lastWords_;
  std::atomic<Seconds> limit_;
  std::atomic<bool> progressed_ = false;
  std::atomic<bool> late_ = false;
  std::stop_source stop_;
  std::stop_callback<std::function<void()>> relay_;
  std::jthread thread_;
};

}  // namespace heartloop
