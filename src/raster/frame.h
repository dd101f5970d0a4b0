/// All that the z-buffer has prepared for one picture, and the two kernels that work from it.
#pragma once

#include "raster/bins.h"
#include "raster/vertex_light.h"
#include "trace/scenery.h"

namespace heartloop::world {

struct RasterFrame {
  const Stage& stage;
  const Screen& screen;
  const Plan& plan;
  const Bins& bins;
  const VertexLight& vertexLight;
  const Scenery* scenery;   ///< For shadows, mirrors and glass. Null where there are none.
  const Scenery* meshless;  ///< Only the plan's bodies without a mesh. Null where there are none.
  bool filtered;            ///< Whether textures are.
  const std::stop_token& stop;
};

/// Fills in some entries of one piece's VertexLight::Tables.
void lightVertices(const RasterFrame& frame, int piece, int first, int end);

/// Writes all the pixels of `tile`, once every vertex is lit.
void rasterizeTile(const RasterFrame& frame, int tile, Framebuffer& target);

}  // namespace heartloop::world
