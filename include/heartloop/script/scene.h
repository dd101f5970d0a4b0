/// Lua scenes, as animations.
#pragma once

#include <heartloop/core/error.h>
#include <heartloop/draw/animation.h>
#include <heartloop/world/world.h>

#include <map>
#include <string>

namespace heartloop {

/// What the user says in place of what a scene says.
struct SceneOptions {
  std::map<std::string, std::string> parameters = {};
  std::optional<Size> size = {};
  std::optional<Seconds> duration = {};
  std::optional<Color> background = {};
  std::string font = {};
  std::optional<world::Renderer> renderer = {};
  std::optional<int> samples = {};
  Notify warn = {};

  /// Cancels the run that loads the scene. Later frames answer to their canvas.
  std::stop_token stop = {};
};

/// Runs the scene once, which fixes its size, duration and parameters. Throws UsageError for a parameter that the
/// scene does not have or cannot take, and Error for a fault in the scene.
[[nodiscard]] Animation loadScene(const std::filesystem::path& file, const SceneOptions& options = {});

/// The same from source text. Errors call it `name`, and its files are looked for in the current folder.
[[nodiscard]] Animation sceneFromSource(std::string_view source, std::string_view name,
                                        const SceneOptions& options = {});

struct BuiltinScene {
  std::string_view name;
  std::string_view source;

  /// The comment on its first line.
  [[nodiscard]] std::string_view description() const;
};

/// The files of scenes/, in order of name.
[[nodiscard]] std::span<const BuiltinScene> builtinScenes();

}  // namespace heartloop
