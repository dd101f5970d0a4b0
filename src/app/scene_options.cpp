/// The options that change what a scene shows.
#include <fmt/core.h>
#include <heartloop/core/parse.h>
#include <heartloop/world/world.h>

#include "app/heart.h"
#include "app/option.h"

namespace heartloop {
namespace {

void setParameter(Request& request, std::string_view assignment) {
  const std::size_t equals = assignment.find('=');
  const std::string name(trimmed(assignment.substr(0, equals)));
  if (equals == std::string_view::npos || name.empty()) throw Error(fmt::format("'{}' is not NAME=VALUE", assignment));
  request.sceneOptions.parameters[name] = assignment.substr(equals + 1);
}

void setRenderer(Request& request, std::string_view value) {
  const std::string name = lowerCase(trimmed(value));
  if (name != "trace" && name != "raster") throw Error(fmt::format("'{}' is not trace or raster", value));
  request.sceneOptions.renderer = name == "trace" ? world::Renderer::trace : world::Renderer::raster;
}

}  // namespace

OptionGroup sceneOptionGroup() {
  using Text = std::string_view;
  return {
      "Scene",
      {{"--text", "WORDS", "The message; short for --set text=WORDS",
        [](Request& request, Text value) { request.sceneOptions.parameters["text"] = value; }},
       {"--color", "COLOR", "The main colour, as a CSS name or #rrggbb; short for --set color=COLOR",
        [](Request& request, Text value) {
          std::ignore = parseColor(value);
          request.sceneOptions.parameters["color"] = value;
        }},
       {"--bpm", "N", "Beats a minute; short for --set bpm=N",
        [](Request& request, Text value) {
          std::ignore = parseNumber(value, slowestBpm, fastestBpm);
          request.sceneOptions.parameters["bpm"] = value;
        }},
       {"--set", "NAME=VALUE", "Sets one of the scene's parameters", setParameter},
       {"--background", "COLOR", "Replaces the scene's background; transparent is a colour",
        [](Request& request, Text value) { request.sceneOptions.background = parseColor(value); }},
       {"--font", "FILE_OR_NAME", "Replaces the embedded font",
        [](Request& request, Text value) { request.sceneOptions.font = value; }},
       {"--size", "WxH", "The picture's size in pixels (default: the scene's, or 640x480)",
        [](Request& request, Text value) { request.sceneOptions.size = parseSize(value); }},
       {"--duration", "SECONDS", "Replaces the length of the loop",
        [](Request& request, Text value) {
          request.sceneOptions.duration =
              Seconds(parseNumber(value, Animation::shortest.count(), Animation::longest.count()));
        }},
       {"--renderer", "trace|raster", "Draws every 3D world with the ray tracer, or with the z-buffer", setRenderer},
       {"--samples", "N", "The most samples a pixel in a 3D world; 1 turns anti-aliasing off",
        [](Request& request, Text value) {
          request.sceneOptions.samples = int(parseInteger(value, 1, world::World::maxSamples));
        }}}};
}

}  // namespace heartloop
