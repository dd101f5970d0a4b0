/// Cameras, lights and fog. Each is read as standing at the origin, and its `at` then moves it like any other node.
#pragma once

#include "script/world_nodes.h"

namespace heartloop {

[[nodiscard]] Content readCamera(Table& node);
[[nodiscard]] Content readLight(Table& node);
[[nodiscard]] Content readSpot(Table& node);
[[nodiscard]] Content readSun(Table& node);
[[nodiscard]] Content readFog(Table& node);

}  // namespace heartloop
