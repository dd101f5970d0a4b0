/// Work that passes through several steps, on all cores.
#pragma once

#include <functional>
#include <vector>

namespace heartloop {

struct PipelineStep {
  enum Order { anyOrder, inTurn };

  Order order;  ///< In turn, it runs for one index at a time, from the lowest up.
  std::function<void(int index)> run;
};

/// Takes each index from 0 up to `count` through the `steps`, on any thread. The last step must run in turn, and index
/// i starts only once i − `window` has ended. Threads with no step to run help with the parallel loops inside the
/// others. An exception ends the work and reaches the caller.
void runPipeline(int count, int window, const std::vector<PipelineStep>& steps);

}  // namespace heartloop
