/// Drawn frames that wait on disk, so that they can be encoded again and again, fewer or smaller.
#pragma once

#include <heartloop/core/descriptor.h>

#include <string>
#include <vector>

#include "play/export/frames.h"

namespace heartloop {

/// Its file is in the folder that TMPDIR names, but has no name there, so nothing is ever left behind.
class Spool {
 public:
  /// The frames that are added stand for a clip that holds them `repeats` times.
  Spool(Size size, int repeats);

  void add(const Framebuffer& frame);

  /// As many frames as `clip` has, evenly spread, and shrunk to its size. The spool must outlive the result.
  [[nodiscard]] FrameSource replay(const Clip& clip) const;

 private:
  Size size_;
  int repeats_;
  std::string folder_;
  Descriptor file_;
  std::vector<Pixel> packed_;
  int count_ = 0;
};

}  // namespace heartloop
