#include "draw/compositor.h"

#include <heartloop/core/error.h>
#include <heartloop/core/parallel.h>

namespace heartloop {

void Compositor::drawLayers(const DrawList& list, const RenderOptions& options) {
  const int coarseness = std::max(options.coarseness, 1);
  const Size size{piecesToCover(list.layerSize.width, coarseness), piecesToCover(list.layerSize.height, coarseness)};
  layers_.resize(list.layers.size());
  for (std::size_t i = 0; i < layers_.size(); ++i) {
    if (layers_[i].size() != size) layers_[i] = Framebuffer(size);
    list.layers[i]->render(layers_[i], options);
  }
}

void Compositor::draw(const DrawList& list, Framebuffer& target, TileRecord* record, const RenderOptions& options) {
  if (target.size() != list.size) throw Error("a canvas needs a framebuffer of its own size");
  const int columns = piecesToCover(list.size.width, tileWidth);
  const int bands = piecesToCover(list.size.height, tileHeight);
  if (record != nullptr && record->size != list.size) {
    *record = {list.size, std::vector(std::size_t(columns) * bands, TileRecord::unknown)};
  }

  drawLayers(list, options);

  itemsOfBand_.resize(bands);
  for (auto& items : itemsOfBand_) items.clear();
  for (int index = 0; index < int(list.items.size()); ++index) {
    const Box& bounds = list.items[index].bounds;
    if (bounds.empty() || bounds.max.x <= 0 || bounds.min.x >= float(list.size.width)) continue;
    const auto [first, end] = CellRange(bounds.min.y, bounds.max.y, tileHeight, bands);
    for (int band = first; band < end; ++band) itemsOfBand_[band].push_back(index);
  }

  const int threads = std::min(list.usefulThreads(), bands);
  if (int(scratchOfThread_.size()) < threads) scratchOfThread_.resize(threads);
  parallelFor(bands, threads, [&](int band, int thread) {
    std::uint64_t* const fingerprints = record != nullptr ? &record->fingerprints[band * columns] : nullptr;
    drawBand({list, itemsOfBand_[band], layers_, band * tileHeight, target, fingerprints, options.stop},
             scratchOfThread_[thread]);
  });
}

}  // namespace heartloop
