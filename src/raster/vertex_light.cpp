#include "raster/vertex_light.h"

namespace heartloop::world {
namespace {

bool isPlain(const Material& material) {
  return !material.color.pattern() && material.reflect == 0 && material.transmit == Vec3(0);
}

}  // namespace

void VertexLight::layOut(const Stage& stage, std::span<Piece> pieces) {
  lampsInPair = stage.world.shadows ? 1 : int(stage.lamps.size());
  pairCount = stage.lamps.empty() ? 0 : int(stage.lamps.size()) / lampsInPair;
  tables.assign(pieces.size(), {});
  entries = {};
  std::vector<std::size_t> starts;
  std::size_t total = 0;
  for (std::size_t index = 0; index < pieces.size(); ++index) {
    Piece& piece = pieces[index];
    Tables& own = tables[index];
    starts.push_back(total);
    if (piece.shading != Shading::gouraud) {
      entries.addList(0);
      continue;
    }
    const Object& object = stage.objects[piece.object];
    const Mesh& mesh = piece.mesh();
    own.byCorner = object.faceCoats || mesh.normals.empty() || std::ranges::count(mesh.normals, Vec3(0)) > 0;
    own.finished = piece.unclipped && !stage.world.shadows && !stage.haze && piece.style == Style::shaded &&
                   !object.faceCoats && isPlain(*stage.coats[object.coat].material);
    own.count = own.finished ? 1 : 2 * pairCount;
    const std::size_t size = own.byCorner ? 3 * mesh.triangles.size() : mesh.positions.size();
    own.length = size + Shares::grain;
    const std::size_t room = (piece.twoSided ? 2 : 1) * own.count * own.length;
    const bool fits = total + room <= maxTerms;
    entries.addList(fits ? size : 0);
    total += fits ? room : 0;
    if (fits) continue;
    piece.shading = Shading::phong;
    own = {};
  }
  memory.resize(total);
  for (std::size_t index = 0; index < pieces.size(); ++index) tables[index].terms = memory.data() + starts[index];
}

}  // namespace heartloop::world
