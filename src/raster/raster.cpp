#include <heartloop/raster/raster.h>
#include <heartloop/trace/trace.h>

#include "raster/frame.h"
#include "trace/film.h"

namespace heartloop::world {
namespace {

/// A thread takes this many tiles in a row, so that threads seldom write to the same cache line.
constexpr int tilesInRun = 4;

/// A Scenery with a stage of its own.
struct OwnScenery {
  explicit OwnScenery(Stage from) : stage(std::move(from)), scenery(stage) {}

  Stage stage;
  Scenery scenery;
};

void drawPlan(const Stage& stage, const Screen& screen, Plan& plan, Framebuffer& target, const std::stop_token& stop) {
  std::optional<OwnScenery> all;
  std::optional<OwnScenery> meshless;
  if (plan.needsRays || (stage.world.shadows && !stage.lamps.empty())) all.emplace(plan.forRays(stage));
  if (all && all->stage.bodies.empty()) all.reset();
  if (!plan.meshless.empty()) {
    Stage few = stage;
    few.bodies = plan.meshless;
    meshless.emplace(std::move(few));
  }
  // Fresh memory for a large mesh takes as long to get as to fill, so each thread keeps its own for its next picture.
  thread_local std::pair<VertexLight, Bins> memory;
  VertexLight& vertexLight = memory.first;
  Bins& bins = memory.second;
  vertexLight.layOut(stage, plan.pieces);
  bins.fill(stage, screen, plan.pieces, stop);
  const RasterFrame frame{stage,
                          screen,
                          plan,
                          bins,
                          vertexLight,
                          all ? &all->scenery : nullptr,
                          meshless ? &meshless->scenery : nullptr,
                          stage.world.samples > 1,
                          stop};

  vertexLight.entries.forEachPart(
      stop, [&](int /*share*/, int piece, int first, int end) { lightVertices(frame, piece, first, end); });
  parallelFor(piecesToCover(screen.tileCount(), tilesInRun), [&](int run) {
    for (int tile = run * tilesInRun; tile < std::min((run + 1) * tilesInRun, screen.tileCount()); ++tile) {
      rasterizeTile(frame, tile, target);
    }
  });
}

class RasterizedWorld final : public Layer {
 public:
  explicit RasterizedWorld(World world) : world_(std::move(world)) {}

  void render(Framebuffer& target, const RenderOptions& options) const override {
    const Stage stage(world_);
    const bool keepsLinesStraight = stage.view.projection != Projection::fisheye && stage.view.bulge.strength == 0;
    if (keepsLinesStraight) {
      const Screen screen(stage.view, target.size(), world_.samples > 1 && options.coarseness <= 1);
      Plan plan(stage, screen);
      if (!plan.leftToTracer) return drawPlan(stage, screen, plan, target, options.stop);
    }
    traceInto(target, Scenery(stage), options);
  }

 private:
  World world_;
};

}  // namespace

std::shared_ptr<const Layer> rasterized(World world) { return std::make_shared<RasterizedWorld>(std::move(world)); }

std::shared_ptr<const Layer> layerOf(World world) {
  return world.renderer == Renderer::raster ? rasterized(std::move(world)) : traced(std::move(world));
}

}  // namespace heartloop::world
