#include "play/export/frames.h"

#include <heartloop/core/parallel.h>

#include <utility>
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

void streamFrames(const FrameSource& source, const std::function<Encoder::Remainder(const Framebuffer&)>& take,
                  const std::function<void(double)>& afterEach) {
  constexpr int mostMakers = 12;
  const std::vector<FrameMaker> makers =
      makersFor(source, threadCount() == 1 ? 1 : std::min(2 * threadCount(), mostMakers));
  const int window = int(makers.size());
  std::vector<const Framebuffer*> made(window);
  std::vector<Encoder::Remainder> left(window);
  const auto make = [&](int index) { made[index % window] = &makers[index % window](index); };
  const auto add = [&](int index) { left[index % window] = take(*made[index % window]); };
  const auto compress = [&](int index) { std::exchange(left[index % window].compress, {})(); };
  const auto write = [&](int index) {
    left[index % window].write();
    afterEach(double(index + 1) / source.count);
  };
  using enum PipelineStep::Order;
  runPipeline(source.count, window, {{anyOrder, make}, {inTurn, add}, {anyOrder, compress}, {inTurn, write}});
}

void scatterFrames(const FrameSource& source, const std::function<void(int, const Framebuffer&)>& take) {
  const std::vector<FrameMaker> makers = makersFor(source, threadCount());
  parallelFor(source.count, int(makers.size()), [&](int index, int maker) { take(index, makers[maker](index)); });
}

}  // namespace heartloop
