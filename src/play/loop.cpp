#include "play/loop.h"

#include <fmt/core.h>
#include <heartloop/play/export.h>

#include <cmath>

namespace heartloop {

void requireRange(std::string_view name, double value, double least, double most) {
  if (!(value >= least && value <= most)) throw UsageError(fmt::format("{} must be from {} to {}", name, least, most));
}

void requireLoop(const Animation& animation, std::optional<double> fps, double moment) {
  requireRange("the duration in seconds", animation.duration.count(), Animation::shortest.count(),
               Animation::longest.count());
  requireRange("the width", animation.size.width, 1, Size::maxSide);
  requireRange("the height", animation.size.height, 1, Size::maxSide);
  requireRange("fps", fps.value_or(1), ExportOptions::minFps, ExportOptions::maxFps);
  requireRange("at", moment, 0, 1);
}

int framesInLoop(Seconds duration, double fps) { return std::max(1, int(std::lround(duration.count() * fps))); }

}  // namespace heartloop
