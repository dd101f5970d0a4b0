#include "play/export/frames.h"

#include <heartloop/core/parallel.h>

#include <atomic>
#include <vector>

#include "core/pipeline.h"

namespace heartloop {
namespace {

/// Drawing one frame can keep several threads busy, so large frames are made only a few at a time.
std::vector<FrameMaker> makersFor(const FrameSource& source, int most) {
  constexpr std::int64_t pixelBudget = 20'000'000;
  std::vector<FrameMaker> makers(
      std::clamp<std::int64_t>(pixelBudget / source.size.area(), 1, std::min(most, source.count)));
  std::ranges::generate(makers, source.newMaker);
  return makers;
}

}  // namespace

void streamFrames(const FrameSource& source, const std::function<void(int, const Framebuffer&)>& take) {
  constexpr int mostMakers = 12;
  const std::vector<FrameMaker> makers =
      makersFor(source, threadCount() == 1 ? 1 : std::min(2 * threadCount(), mostMakers));
  const int window = int(makers.size());
  std::vector<const Framebuffer*> made(window);
  const auto make = [&](int index) { made[index % window] = &makers[index % window](index); };
  runPipeline(source.count, window, make, [&](int index) { take(index, *made[index % window]); });
}

void scatterFrames(const FrameSource& source, const std::function<void(int, const Framebuffer&)>& take) {
  const std::vector<FrameMaker> makers = makersFor(source, threadCount());
  std::atomic<int> next = 0;
  parallelFor(int(makers.size()), [&](int maker) {
    try {
      for (int index = next++; index < source.count; index = next++) take(index, makers[maker](index));
    } catch (...) {
      next = source.count;
      throw;
    }
  });
}

}  // namespace heartloop
