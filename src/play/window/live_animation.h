/// An animation that follows its source files, and outlives a broken save.
#pragma once

#include <heartloop/play/play.h>
#include <heartloop/window/window.h>

#include "play/window/file_watch.h"
#include "play/window/worker.h"

namespace heartloop {

class LiveAnimation {
 public:
  /// `changed` hears of each new version to show. Any thread may call `wake`, to have advance() called.
  LiveAnimation(const Animation& first, const PlayOptions& options, int threads, std::function<void()> wake,
                std::function<void()> changed);

  [[nodiscard]] const std::shared_ptr<const Animation>& current() const { return current_; }

  /// Why the files as they stand are not what is playing. Empty if they are.
  [[nodiscard]] const std::string& error() const { return error_; }

  /// Call readChanges() when this can be read, and advance() after each wait, which must end by the deadline.
  [[nodiscard]] int descriptor() const { return watch_.descriptor(); }
  [[nodiscard]] Instant deadline() const { return std::min(reloadAt_, lookAt_); }
  void readChanges(Instant now);
  void advance(Instant now);

  /// Drawing a frame may have read more files.
  void frameDrawn(Instant now);

  /// Goes back to the version before, or else holds this one still at `goodMoment`, or else shows nothing.
  /// Throws the message as an Error if no save could mend it.
  void frameFailed(std::string_view message, double goodMoment);

 private:
  void reload();
  void watchSources();
  void report(std::string_view message);

  const PlayOptions& options_;
  std::function<void()> changed_;

  std::shared_ptr<const Animation> newest_;  ///< The last that loaded, even if a frame of it has failed since.
  std::shared_ptr<const Animation> current_;
  std::shared_ptr<const Animation> fallback_;
  enum class Showing { loop, still, nothing } showing_ = Showing::loop;
  std::string error_;
  std::string lastReported_;  ///< Since a source was last saved.

  FileWatch watch_;
  Instant reloadAt_ = Instant::max();
  Instant lookAt_ = Instant::max();
  Worker loader_;
};

}  // namespace heartloop
