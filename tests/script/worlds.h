/// Small worlds, written in Lua and drawn.
#pragma once

#include <heartloop/script/scene.h>

#include "support/pixels.h"

namespace heartloop::test {

/// 80 pixels across 4 units, seen from +z by parallel rays, on a transparent background. `flat(color)` is a material
/// that needs no light. `nodes` stand on line 2.
inline Framebuffer drawWorld(const std::string& nodes, const SceneOptions& options = {}) {
  const std::string source =
      "local function flat(color) return { color = color, ambient = 1, diffuse = 0 } end\n"
      "return scene { background = 'transparent', world { camera { projection = 'parallel' }, " +
      nodes + " } }";
  return renderFrame(sceneFromSource(source, "test.lua", options), 0, {80, 80});
}

inline constexpr float pixelsInUnit = 20;

/// In the world's units.
inline double areaShown(const std::string& nodes) {
  return coveredArea(drawWorld(nodes)) / (pixelsInUnit * pixelsInUnit);
}

inline Pixel pixelAt(const Framebuffer& frame, Vec2 point) {
  return frame.row(int((2 - point.y) * pixelsInUnit))[int((2 + point.x) * pixelsInUnit)];
}

}  // namespace heartloop::test
