#include <heartloop/core/parse.h>
#include <heartloop/script/scene.h>

namespace heartloop {

std::string_view BuiltinScene::description() const {
  const std::string_view line = source.substr(0, source.find('\n'));
  return line.starts_with("--") ? trimmed(line.substr(2)) : std::string_view();
}

std::span<const BuiltinScene> builtinScenes() {
  static const std::vector<BuiltinScene> scenes{
#include "scenes.inc"
  };
  return scenes;
}

}  // namespace heartloop
