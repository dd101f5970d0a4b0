#include "play/export/presets.h"

#include <fmt/core.h>
#include <heartloop/core/parse.h>
#include <heartloop/play/export.h>

namespace heartloop {
namespace {

constexpr Preset presets[] = {
    {.name = "slack-emoji", .maxBytes = 127'999, .size = Size{128, 128}, .maxFrames = 50},
    {.name = "discord-emoji", .maxBytes = 256'000, .size = Size{128, 128}},
    {.name = "discord-sticker", .maxBytes = 512'000, .size = Size{320, 320}, .longest = Seconds{5}},
    {.name = "twitch-emote", .maxBytes = 1'000'000, .size = Size{112, 112}, .maxFrames = 60},
    {.name = "github", .maxBytes = 10'000'000},
};

}  // namespace

const Preset& findPreset(std::string_view name) {
  for (const Preset& preset : presets) {
    if (preset.name == lowerCase(trimmed(name))) return preset;
  }
  throw UsageError(fmt::format("--for: '{}' is not one of {}", name, presetNames()));
}

std::string_view presetNames() {
  static const std::string names = [] {
    std::string joined;
    for (const Preset& preset : presets) joined += fmt::format("{}{}", joined.empty() ? "" : "|", preset.name);
    return joined;
  }();
  return names;
}

}  // namespace heartloop
