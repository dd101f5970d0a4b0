#include <fmt/core.h>
#include <heartloop/formats/file.h>
#include <heartloop/script/scene.h>

#include "script/interpreter.h"
#include "script/layers.h"
#include "script/lua_values.h"

namespace heartloop {
namespace {

std::set<std::string, std::less<>> typedValues(const SceneOptions& options) {
  std::set<std::string, std::less<>> values;
  for (const auto& [name, value] : options.parameters) values.insert(value);
  return values;
}

Size readPictureSize(const Value& value, Size fallback) {
  const Vec2 sides = glm::round(value.vec2(Vec2(fallback.width, fallback.height)));
  if (std::min(sides.x, sides.y) < 1 || std::max(sides.x, sides.y) > Size::maxSide) {
    value.fail(fmt::format("each side is from 1 to {} pixels", Size::maxSide));
  }
  return {int(sides.x), int(sides.y)};
}

/// What a run finds out, besides its picture.
struct Outline {
  Seconds duration = Animation().duration;
  Size size = Animation().size;
};

Outline drawScene(Table& scene, Canvas& canvas) {
  Run& run = scene.run();
  Outline outline;
  outline.duration = Seconds(
      scene["duration"].number(outline.duration.count(), Animation::shortest.count(), Animation::longest.count()));
  outline.size = readPictureSize(scene["size"], outline.size);
  run.background = run.scene.options.background.value_or(scene["background"].color(colors::black));
  canvas.setBackground(run.background);
  drawGroup(scene, canvas);
  return outline;
}

/// A scene's source, and all that outlasts a frame. Several threads may draw at once.
class Scene {
 public:
  Scene(std::string_view source, std::string_view name, const std::filesystem::path& file, const SceneOptions& options)
      : source_(source),
        name_(name),
        resources_{.options = options,
                   .files{file, typedValues(options)},
                   .typesetter = Typesetter(options.font, options.warn),
                   .kinds = nodeKinds()} {
    if (namesFontFile(options.font)) files().watch(options.font);
  }

  FileCache& files() { return resources_.files; }

  /// The `first` run fixes the parameters.
  Outline draw(Canvas& canvas, double t, bool first) {
    try {
      Run run{resources_, t, canvas.size(), Budget(canvas.stop())};
      const Outline outline = perform(run, canvas);
      if (first) run.parameters.rejectUnknown();
      return outline;
    } catch (const ScriptError& error) {
      throw Error(error.line > 0 ? fmt::format("{}:{}: {}", name_, error.line, error.what())
                                 : fmt::format("{}: {}", name_, error.what()));
    }
  }

 private:
  Outline perform(Run& run, Canvas& canvas) {
    std::unique_ptr<Interpreter> interpreter = takeInterpreter();
    Outline outline;
    interpreter->execute(run, [&](const Value& result) {
      if (result.kind() != "scene") result.expected("the file to end with `return scene { ... }`");
      outline = readTable(result, [&](Table& scene) { return drawScene(scene, canvas); });
    });
    const std::scoped_lock lock(mutex_);
    idle_.push_back(std::move(interpreter));
    return outline;
  }

  std::unique_ptr<Interpreter> takeInterpreter() {
    if (const std::scoped_lock lock(mutex_); !idle_.empty()) {
      std::unique_ptr<Interpreter> interpreter = std::move(idle_.back());
      idle_.pop_back();
      return interpreter;
    }
    return std::make_unique<Interpreter>(source_, resources_.kinds);
  }

  std::string source_;
  std::string name_;
  SceneResources resources_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Interpreter>> idle_;
};

Animation animate(const std::shared_ptr<Scene>& scene, const SceneOptions& options) {
  Canvas unseen(options.size.value_or(Animation().size), options.stop);
  const Outline outline = scene->draw(unseen, 0, true);
  return {.draw = [scene](Canvas& canvas, double t) { scene->draw(canvas, t, false); },
          .duration = options.duration.value_or(outline.duration),
          .size = options.size.value_or(outline.size),
          .sources = [scene] { return scene->files().sources(); }};
}

}  // namespace

Animation loadScene(const std::filesystem::path& file, const SceneOptions& options) {
  const auto scene = std::make_shared<Scene>(readFile(file, Budget::maxSourceBytes), file.native(), file, options);
  scene->files().watch(file);
  return animate(scene, options);
}

Animation sceneFromSource(std::string_view source, std::string_view name, const SceneOptions& options) {
  return animate(std::make_shared<Scene>(source, name, "", options), options);
}

}  // namespace heartloop
