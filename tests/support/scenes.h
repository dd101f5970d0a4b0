/// Drawing scenes that are written in a test.
#pragma once

#include <heartloop/script/scene.h>

#include "support/errors.h"

namespace heartloop::test {

/// A frame of the scene in `source`.
inline Framebuffer frameOf(std::string_view source, Size size = {200, 200}, double t = 0,
                           const SceneOptions& options = {}) {
  return renderFrame(sceneFromSource(source, "test.lua", options), t, size);
}

/// `layers` on a transparent background. At the default size, a unit is 100 pixels.
inline Framebuffer drawLayers(const std::string& layers, Size size = {200, 200}) {
  return frameOf("return scene { background = 'transparent', " + layers + " }", size);
}

inline std::string sceneError(std::string_view source, const SceneOptions& options = {}) {
  return errorFrom([&] { std::ignore = sceneFromSource(source, "test.lua", options); });
}

/// What `statements` print, a line for each call.
inline std::string printedBy(const std::string& statements, SceneOptions options = {}) {
  std::string printed;
  options.warn = [&](std::string_view line) { printed.append(printed.empty() ? "" : "\n").append(line); };
  std::ignore = sceneFromSource(statements + "\nreturn scene {}", "test.lua", options);
  return printed;
}

}  // namespace heartloop::test
