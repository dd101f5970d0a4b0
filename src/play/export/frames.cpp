#include "play/export/frames.h"

#include <heartloop/core/parallel.h>

#include <atomic>
#include <vector>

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
      makersFor(source, threadCount() == 1 ? 1 : std::min(4 * threadCount(), mostMakers));
  const int batch = int(makers.size()) / 2;
  if (batch == 0) {
    for (int index = 0; index < source.count; ++index) take(index, makers[0](index));
    return;
  }

  // One half of the makers works on a batch while one thread takes the frames of the other half.
  std::vector<const Framebuffer*> made(2 * batch);
  for (int first = 0; first < source.count + batch; first += batch) {
    parallelFor(1 + std::clamp(source.count - first, 0, batch), [&](int job) {
      if (job > 0) {
        const int index = first + job - 1;
        made[index % made.size()] = &makers[index % made.size()](index);
        return;
      }
      for (int index = std::max(first - batch, 0); index < std::min(first, source.count); ++index) {
        take(index, *made[index % made.size()]);
      }
    });
  }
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
