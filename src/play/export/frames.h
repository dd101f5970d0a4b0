/// Makes an export's frames on all cores, while the earlier ones are being encoded.
#pragma once

#include <heartloop/formats/format.h>

#include <functional>
#include <memory>

#include "play/export/memory_alarm.h"

namespace heartloop {

/// Gives one frame at a time. The frame stays as it is until the next call.
using FrameMaker = std::function<const Framebuffer&(int index)>;

/// Frames that can be made in any order, by any number of makers at once.
struct FrameSource {
  Size size;  ///< Of the largest picture that a maker holds.
  int count = 0;
  std::function<FrameMaker(const std::stop_token& stop)> newMaker;  ///< After `stop`, its maker may throw Cancelled.
  std::stop_token stop = {};
  std::int64_t maxGrowth = MemoryAlarm::defaultMaxGrowth;  ///< Past this much more memory, they are made one at a time.
};

/// Hears the share of the frames that are done, after each of them in turn.
using AfterFrame = std::function<void(double share)>;

/// Passes each frame to `take`, in order, and then does what that leaves. Memory does not depend on how many there are.
void streamFrames(const FrameSource& source, const std::function<Encoder::Remainder(const Framebuffer& frame)>& take,
                  const AfterFrame& after);

/// The same in any order and on several threads at once, for frames that do not depend on each other.
void scatterFrames(const FrameSource& source, const std::function<void(int index, const Framebuffer& frame)>& take,
                   const AfterFrame& after);

}  // namespace heartloop
