/// Timing for the benchmarks.
#pragma once

#include <algorithm>
#include <limits>

#include "core/clocks.h"

namespace heartloop::bench {

/// The processor time that this process spends on `work`.
template <class Work>
double cpuSeconds(Work&& work) {
  const auto start = processTime();
  work();
  return (processTime() - start).count();
}

struct Race {
  double ours = std::numeric_limits<double>::infinity();
  double peer = std::numeric_limits<double>::infinity();

  [[nodiscard]] double ratio() const { return peer / ours; }
};

/// Each side's best time. They take turns, so that a busy machine slows both alike.
template <class Ours, class Peer>
Race race(int rounds, Ours&& ours, Peer&& peer) {
  Race best;
  for (int round = 0; round < rounds; ++round) {
    best.ours = std::min(best.ours, cpuSeconds(ours));
    best.peer = std::min(best.peer, cpuSeconds(peer));
  }
  return best;
}

}  // namespace heartloop::bench
