/// One run of a scene, which describes one frame, and what all of a scene's runs share.
#pragma once

#include <heartloop/raster/raster.h>
#include <heartloop/script/parameters.h>
#include <heartloop/script/scene.h>
#include <heartloop/text/text.h>
#include <heartloop/world/shapes.h>

#include <exception>
#include <unordered_map>

#include "script/budget.h"
#include "script/file_cache.h"

struct lua_State;

namespace heartloop {

struct Cutout;

/// Several threads use it at once.
struct SceneResources {
  SceneOptions options;
  FileCache files;
  Typesetter typesetter;
  Cache<std::string, Path> svgPaths{std::size_t{64} << 20};  ///< By their data, and weighed by its length.
  world::Extruder extruder = {};
  world::RasterCache rasterCache = {};
  Cache<std::uint64_t, world::Bitmap> drawings{std::size_t{128} << 20};  ///< By their pixels, and weighed in bytes.
  Cache<std::uint64_t, Cutout> cutouts{1024};                            ///< Of emoji, by their pixels.

  /// The constructors that a scene can call, such as "heart".
  std::vector<std::string_view> kinds;
};

struct Run {
  SceneResources& scene;
  double t;
  Size size;
  Budget budget;
  Parameters parameters{scene.options.parameters};

  /// Known before any layer is read.
  Color background = colors::black;

  /// Whether `print` is silent, as in a second run.
  bool quiet = false;

  /// Where each node was made. Noting that is slow, so it is done only in a second run that explains a failed one.
  std::optional<std::unordered_map<const void*, int>> lines = {};

  /// Why the run must end, even if the script catches the error.
  std::exception_ptr fatal = {};

  /// A named field of an open Table.
  struct Field {
    std::string_view name;
    int slot;  ///< Of its value, on the Lua stack.
    int type;
    bool read;
  };
  std::vector<Field> openFields = {};
};

}  // namespace heartloop
