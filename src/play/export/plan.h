/// What an export will hold, worked out before anything is drawn.
#pragma once

#include <heartloop/formats/format.h>
#include <heartloop/formats/frame_pattern.h>
#include <heartloop/play/export.h>

#include "play/export/fit.h"
#include "play/export/frames.h"

namespace heartloop {

struct ExportPlan {
  Format format;
  std::optional<FramePattern> pattern;  ///< Where each frame has a file of its own.
  std::optional<FitRules> fit;
  Clip clip;

  int loopFrames = 1;  ///< Frame i shows the moment `start` + i / loopFrames.
  double start = 0;
  FrameRange range;
  int repeats = 1;  ///< How many times the clip holds the range.
};

/// Throws a UsageError for options that cannot be met, and notes any change that it makes to them.
[[nodiscard]] ExportPlan planExport(const Animation& animation, const std::filesystem::path& file,
                                    const ExportOptions& options);

/// The frames of the plan's clip. The arguments must outlive the result.
[[nodiscard]] FrameSource plannedFrames(const Animation& animation, const ExportPlan& plan,
                                        const ExportOptions& options);

}  // namespace heartloop
