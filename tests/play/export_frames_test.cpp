#include <doctest/doctest.h>
#include <heartloop/core/parallel.h>

#include <atomic>
#include <numeric>

#include "play/export/frames.h"

using namespace heartloop;

TEST_CASE("once memory is short, frames are made one at a time, and none is lost") {
  constexpr int count = 40;
  std::atomic<int> busy = 0;
  std::atomic<int> crowded = 0;
  const auto newMaker = [&](const std::stop_token& stop) -> FrameMaker {
    return [&, stop, frame = std::make_shared<Framebuffer>(Size{1, 1})](int index) -> const Framebuffer& {
      // A frame that is made ahead lasts until the alarm ends it.
      for (int waits = 0; stop.stop_possible() && waits < 5000; ++waits) {
        throwIfStopped(stop);
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
      }
      crowded += int(++busy > 1 || stop.stop_possible());
      frame->row(0)[0] = index;
      std::this_thread::yield();
      --busy;
      return *frame;
    };
  };
  const FrameSource source{.size{1, 1}, .count = count, .newMaker = newMaker, .maxGrowth = -1};

  std::vector<Pixel> streamed;
  std::vector<Pixel> scattered(count);
  const auto stream = [&](const Framebuffer& frame) {
    streamed.push_back(frame.row(0)[0]);
    return Encoder::Remainder{};
  };
  withThreads(4, [&] {
    streamFrames(source, stream, [](double) {});
    scatterFrames(
        source, [&](int index, const Framebuffer& frame) { scattered[index] = frame.row(0)[0]; }, [](double) {});
  });
  std::vector<Pixel> inOrder(count);
  std::iota(inOrder.begin(), inOrder.end(), 0);
  CHECK(streamed == inOrder);
  CHECK(scattered == inOrder);
  CHECK(crowded == 0);
}
