/// What a scene's name stands for.
#pragma once

#include "app/option.h"

namespace heartloop {

/// The built-in scene, Lua file or numbered pictures that the request names.
[[nodiscard]] Animation openScene(const Request& request);

/// One built-in scene a line: its name, then its description.
[[nodiscard]] std::string sceneList();

/// Throws UsageError for an unknown name.
[[nodiscard]] std::string sceneSource(std::string_view name);

}  // namespace heartloop
