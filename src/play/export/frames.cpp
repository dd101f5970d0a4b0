#include "play/export/frames.h"

#include <heartloop/core/parallel.h>

#include <utility>
#include <vector>

#include "core/pipeline.h"

namespace heartloop {
namespace {

using enum PipelineStep::Order;

/// A maker for each frame of a pipeline's window, for as long as memory allows.
class Makers {
 public:
  /// Drawing one frame can keep several threads busy, so large frames are made only a few at a time.
  Makers(const FrameSource& source, int most) : source_(source), alarm_(source.maxGrowth, source.stop) {
    constexpr std::int64_t pixelBudget = 20'000'000;
    const int wanted = threadCount() == 1 ? 1 : std::min({2 * threadCount(), most, source.count});
    makers_.resize(std::clamp<std::int64_t>(pixelBudget / source.size.area(), 1, wanted));
  }

  [[nodiscard]] int window() const { return int(makers_.size()); }

  /// Alongside other frames. Null if the frame has to be made in turn.
  const Framebuffer* makeAhead(int index) {
    FrameMaker& maker = makers_[index % window()];
    try {
      if (window() > 1 && !alarm_.hasGoneOff()) {
        if (!maker) maker = source_.newMaker(alarm_.token());
        return &maker(index);
      }
    } catch (const Cancelled&) {
      if (!alarm_.hasGoneOff()) throw;
    }
    maker = {};
    return nullptr;
  }

  const Framebuffer& makeInTurn(int index) {
    if (!sole_) sole_ = source_.newMaker(source_.stop);
    return sole_(index);
  }

 private:
  const FrameSource& source_;
  MemoryAlarm alarm_;
  std::vector<FrameMaker> makers_;
  FrameMaker sole_;
};

}  // namespace

void streamFrames(const FrameSource& source, const std::function<Encoder::Remainder(const Framebuffer&)>& take,
                  const AfterFrame& after) {
  constexpr int mostMakers = 12;
  Makers makers(source, mostMakers);
  const int window = makers.window();
  std::vector<const Framebuffer*> made(window);
  std::vector<Encoder::Remainder> left(window);
  const auto make = [&](int index) { made[index % window] = makers.makeAhead(index); };
  const auto add = [&](int index) {
    throwIfStopped(source.stop);
    const Framebuffer* frame = made[index % window];
    left[index % window] = take(frame != nullptr ? *frame : makers.makeInTurn(index));
  };
  // The function is destroyed at once, with the pixels that it holds.
  const auto compress = [&](int index) { std::exchange(left[index % window].compress, {})(); };
  const auto write = [&](int index) {
    left[index % window].write();
    after(double(index + 1) / source.count);
  };
  runPipeline(source.count, window, {{anyOrder, make}, {inTurn, add}, {anyOrder, compress}, {inTurn, write}});
}

void scatterFrames(const FrameSource& source, const std::function<void(int, const Framebuffer&)>& take,
                   const AfterFrame& after) {
  Makers makers(source, source.count);
  const int window = makers.window();
  std::vector<const Framebuffer*> made(window);
  const auto takeAhead = [&](int index) {
    if (const Framebuffer* frame = made[index % window] = makers.makeAhead(index)) take(index, *frame);
  };
  const auto takeTheRest = [&](int index) {
    if (made[index % window] == nullptr) take(index, makers.makeInTurn(index));
    after(double(index + 1) / source.count);
  };
  runPipeline(source.count, window, {{anyOrder, takeAhead}, {inTurn, takeTheRest}});
}

}  // namespace heartloop
