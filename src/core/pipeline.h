/// Work that is made on all cores, and taken in order.
#pragma once

#include <functional>

namespace heartloop {

/// Calls `make` and then `take` for each index from 0 up to `count`, on any thread. The takes run one at a time and in
/// order, and make(i) waits until take(i − `window`) has ended. Threads with nothing to make help with the parallel
/// loops inside either. An exception ends the work and reaches the caller.
void runPipeline(int count, int window, const std::function<void(int index)>& make,
                 const std::function<void(int index)>& take);

}  // namespace heartloop
