/// Draws a DrawList: its layers first, and then its bands, each on any thread.
#pragma once

#include "draw/band.h"

namespace heartloop {

/// Keeps its working memory from one list to the next.
class Compositor {
 public:
  /// As Renderer::render or, with no record, as Renderer::renderOver.
  void draw(const DrawList& list, Framebuffer& target, TileRecord* record, const RenderOptions& options);

 private:
  void drawLayers(const DrawList& list, const RenderOptions& options);

  std::vector<Framebuffer> layers_;
  std::vector<std::vector<int>> itemsOfBand_;
  std::vector<BandScratch> scratchOfThread_;
};

}  // namespace heartloop
