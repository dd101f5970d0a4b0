/// Makes an export's frames on all cores, while the earlier ones are being encoded.
#pragma once

#include <heartloop/formats/format.h>

#include <functional>
#include <memory>

namespace heartloop {

/// Gives one frame at a time. The frame stays as it is until the next call.
using FrameMaker = std::function<const Framebuffer&(int index)>;

/// Frames that can be made in any order, by any number of makers at once.
struct FrameSource {
  Size size;  ///< Of the largest picture that a maker holds.
  int count = 0;
  std::function<FrameMaker()> newMaker;
};

/// Passes each frame to `take`, in order, and then does what that leaves. Memory does not depend on how many there are.
void streamFrames(const FrameSource& source, const std::function<Encoder::Remainder(const Framebuffer& frame)>& take,
                  const std::function<void(double share)>& afterEach);

/// The same in any order and on several threads at once, for frames that do not depend on each other.
void scatterFrames(const FrameSource& source, const std::function<void(int index, const Framebuffer& frame)>& take);

}  // namespace heartloop
