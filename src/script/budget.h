/// The limits within which one frame of a scene must be described.
#pragma once

#include <heartloop/core/error.h>
#include <heartloop/draw/animation.h>

#include <cstddef>
#include <stop_token>
#include <unordered_set>

#include "core/clocks.h"

namespace heartloop {

/// Each function throws an Error that names the limit, once that is passed.
class Budget {
 public:
  static constexpr Seconds maxTime{5};  ///< Of the processor's, so that a busy machine fails no scene.
  static constexpr std::size_t maxSourceBytes = std::size_t{16} << 20;
  static constexpr std::size_t maxStringBytes = std::size_t{16} << 20;
  static constexpr std::size_t maxLuaBytes = std::size_t{256} << 20;
  static constexpr std::size_t maxTables = 2'000'000;  ///< Nodes and lists, each counted as often as it is used.
  static constexpr std::size_t maxPoints = 20'000'000;
  static constexpr std::size_t maxWorldNodes = 1'000'000;        ///< Each letter on a ring is one.
  static constexpr std::size_t maxOutlineTriangles = 4'000'000;  ///< Of the different 2D shapes and texts in worlds.
  static constexpr int maxWorlds = 100;
  static constexpr int maxDepth = 500;
  static constexpr int maxLinesPrinted = 10'000;

  explicit Budget(std::stop_token stop);

  [[nodiscard]] const std::stop_token& stop() const { return stop_; }

  /// Cheap enough to call every microsecond. Throws Cancelled if the frame is no longer wanted.
  void checkTime();

  /// For points of outlines, and whatever else takes a few bytes apiece until the frame is drawn.
  void spendPoints(std::size_t count);

  void spendWorld();
  void spendWorldNode();

  /// An outline's `model` counts once, however often it is used.
  void spendTriangles(const void* model, std::size_t count);

  /// So that a loop cannot flood the terminal.
  void spendLine();

  void enterTable() {
    if (++depth_ > maxDepth || ++tables_ > maxTables) refuseTable();
    if (tables_ % 16 == 0) checkTime();
  }
  void leaveTable() { --depth_; }

  /// Runs `work`, such as loading a file, with the clock stopped.
  template <class Work>
  auto offTheClock(const Work& work) {
    const Pause pause{*this};
    return work();
  }

 private:
  struct Pause {
    Budget& budget;
    Seconds start = threadTime();
    ~Pause() { budget.deadline_ += threadTime() - start; }
  };

  [[noreturn]] void refuseTable() const;

  std::stop_token stop_;
  Seconds deadline_;
  Seconds earliestEnd_;  ///< By the wall clock, which is much quicker to read.
  std::size_t tables_ = 0;
  std::size_t points_ = 0;
  std::size_t worldNodes_ = 0;
  std::size_t triangles_ = 0;
  std::unordered_set<const void*> models_;
  int worlds_ = 0;
  int depth_ = 0;
  int lines_ = 0;
};

}  // namespace heartloop
