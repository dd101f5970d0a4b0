/// The upload limits of the places where people post loops.
#pragma once

#include <heartloop/draw/animation.h>

namespace heartloop {

struct Preset {
  std::string_view name = {};
  std::int64_t maxBytes = std::numeric_limits<std::int64_t>::max();
  std::optional<Size> size = {};
  int maxFrames = std::numeric_limits<int>::max();
  Seconds longest = Animation::longest;
};

/// In any letter case. Throws a UsageError that lists the presets.
[[nodiscard]] const Preset& findPreset(std::string_view name);

}  // namespace heartloop
