#include "core/pipeline.h"

#include <tbb/parallel_pipeline.h>

#include <future>
#include <queue>

namespace heartloop {

void runPipeline(int count, int window, const std::function<void(int)>& make, const std::function<void(int)>& take) {
  int started = 0;
#ifdef __SANITIZE_THREAD__
  // ThreadSanitizer cannot see TBB hand work over.
  std::queue<std::future<void>> making;
  for (int index = 0; index < count; ++index, making.pop()) {
    while (started < std::min(index + window, count)) making.push(std::async(std::launch::async, make, started++));
    making.front().get();
    take(index);
  }
#else
  const auto start = [&](tbb::flow_control& flow) {
    if (started >= count) flow.stop();
    return started++;
  };
  const auto made = [&](int index) {
    make(index);
    return index;
  };
  tbb::task_group_context context(tbb::task_group_context::isolated);
  tbb::parallel_pipeline(window,
                         tbb::make_filter<void, int>(tbb::filter_mode::serial_in_order, start) &
                             tbb::make_filter<int, int>(tbb::filter_mode::parallel, made) &
                             tbb::make_filter<int, void>(tbb::filter_mode::serial_in_order, take),
                         context);
#endif
}

}  // namespace heartloop
