#include "app/catalogue.h"

#include <fmt/format.h>
#include <heartloop/core/parse.h>
#include <heartloop/play/numbered_pictures.h>
#include <heartloop/script/parameters.h>

#include "app/heart.h"

namespace heartloop {
namespace {

Animation openHeart(const SceneOptions& options) {
  Parameters parameters(options.parameters);
  HeartStyle style;
  style.text = parameters.text("text", style.text);
  style.color = parameters.color("color", style.color);
  style.bpm = parameters.number("bpm", style.bpm, slowestBpm, fastestBpm);
  style.background = options.background.value_or(style.background);
  parameters.rejectUnknown();
  return beatingHeart(style, std::make_shared<Typesetter>(options.font, options.warn));
}

Animation openPictures(const Request& request) {
  Parameters(request.sceneOptions.parameters).rejectUnknown();
  Animation pictures = numberedPictures(request.scene, request.exportOptions.fps.value_or(ExportOptions::defaultFps));
  if (const auto background = request.sceneOptions.background) {
    pictures.draw = [draw = pictures.draw, color = *background](Canvas& canvas, double t) {
      draw(canvas, t);
      canvas.setBackground(color);
    };
  }
  return pictures;
}

const BuiltinScene* findBuiltin(std::string_view name) {
  const auto scenes = builtinScenes();
  const auto found = std::ranges::find(scenes, std::string_view(lowerCase(name)), &BuiltinScene::name);
  return found == scenes.end() ? nullptr : &*found;
}

[[noreturn]] void refuseName(std::string_view name) {
  std::vector<std::string_view> names;
  for (const BuiltinScene& scene : builtinScenes()) names.push_back(scene.name);
  throw UsageError(fmt::format("no scene is called '{}'; did you mean '{}'? The built-in ones are {}", name,
                               nearestName(name, names), fmt::join(names, ", ")));
}

}  // namespace

Animation openScene(const Request& request) {
  const std::string& name = request.scene;
  const SceneOptions& options = request.sceneOptions;
  const auto overridden = [&](Animation animation) {
    animation.size = options.size.value_or(animation.size);
    animation.duration = options.duration.value_or(animation.duration);
    return animation;
  };

  if (lowerCase(name) == "heart") return overridden(openHeart(options));
  if (const BuiltinScene* scene = findBuiltin(name)) return sceneFromSource(scene->source, scene->name, options);

  const std::string extension = lowerCase(std::filesystem::path(name).extension().string());
  if (extension != ".lua" && isFramePattern(name)) return overridden(openPictures(request));
  const bool isPicture = extension == ".png" || extension == ".jpg" || extension == ".jpeg" || extension == ".gif";
  if (std::error_code unreachable; isPicture || std::filesystem::is_directory(name, unreachable)) {
    throw UsageError(
        fmt::format("'{}' is not a scene; name numbered pictures like frames/%04d.png, or export with -o", name));
  }
  if (name.find_first_of("./") == std::string::npos && !std::filesystem::is_regular_file(name)) refuseName(name);
  return loadScene(name, options);
}

std::string sceneList() {
  std::string lines;
  for (const BuiltinScene& scene : builtinScenes()) lines += fmt::format("{:11} {}\n", scene.name, scene.description());
  return lines;
}

std::string sceneSource(std::string_view name) {
  const BuiltinScene* scene = findBuiltin(name);
  if (scene == nullptr) refuseName(name);
  return std::string(scene->source);
}

}  // namespace heartloop
