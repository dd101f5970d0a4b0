/// Turning a scenery into pixels, one tile at a time. The pixels depend on neither the order of tiles nor the threads.
#pragma once

#include <heartloop/draw/layer.h>

#include "trace/scenery.h"

namespace heartloop::world {

struct Film {
  const Scenery& scenery;
  Framebuffer& target;
  const std::stop_token& stop;
  int samples;    ///< The most for a pixel.
  bool filtered;  ///< Whether textures are.

  /// With more than one sample: each pixel's plain colour and object, by which its neighbours can tell an edge.
  Framebuffer looks;

  static constexpr int tileSide = 64;
};

/// Takes one sample at the centre of each pixel.
void exposeTile(Film& film, Rect tile);

/// Takes more samples where there is an edge. The tile's neighbours must have been exposed too.
void refineTile(Film& film, Rect tile);

/// Fills `target`. A `Scenery` that is not searchable shows what the hierarchy saves.
void traceInto(Framebuffer& target, const Scenery& scenery, const RenderOptions& options = {});

}  // namespace heartloop::world
