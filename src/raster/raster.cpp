#include <heartloop/raster/raster.h>
#include <heartloop/trace/trace.h>

#include "raster/frame.h"
#include "trace/film.h"

namespace heartloop::world {

struct RasterCache::Contents {
  /// What one picture works in. For a large mesh, fresh memory takes as long to get as to fill.
  struct Memory {
    VertexLight vertexLight;
    Bins bins;
  };

  Memory borrow() {
    const std::scoped_lock lock(mutex);
    if (spare.empty()) return {};
    Memory memory = std::move(spare.back());
    spare.pop_back();
    return memory;
  }

  void giveBack(Memory memory) {
    const std::scoped_lock lock(mutex);
    spare.push_back(std::move(memory));
  }

  Tessellator tessellator;
  std::mutex mutex;
  std::vector<Memory> spare;
};

RasterCache::RasterCache() : contents_(std::make_shared<Contents>()) {}

namespace {

/// A thread takes this many tiles in a row, so that threads seldom write to the same cache line.
constexpr int tilesInRun = 4;

/// A Scenery with a stage of its own.
struct OwnScenery {
  explicit OwnScenery(Stage from) : stage(std::move(from)), scenery(stage) {}

  Stage stage;
  Scenery scenery;
};

void drawPlan(const Stage& stage, const Screen& screen, Plan& plan, RasterCache::Contents& cache, Framebuffer& target,
              const std::stop_token& stop) {
  std::optional<OwnScenery> all;
  std::optional<OwnScenery> meshless;
  if (plan.needsRays || (stage.world.shadows && !stage.lamps.empty())) all.emplace(plan.forRays(stage));
  if (all && all->stage.bodies.empty()) all.reset();
  if (!plan.meshless.empty()) {
    Stage few = stage;
    few.bodies = plan.meshless;
    meshless.emplace(std::move(few));
  }
  RasterCache::Contents::Memory memory = cache.borrow();
  VertexLight& vertexLight = memory.vertexLight;
  Bins& bins = memory.bins;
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
  cache.giveBack(std::move(memory));
}

class RasterizedWorld final : public Layer {
 public:
  RasterizedWorld(World world, RasterCache cache) : world_(std::move(world)), cache_(std::move(cache)) {}

  void render(Framebuffer& target, const RenderOptions& options) const override {
    const Stage stage(world_);
    const bool keepsLinesStraight = stage.view.projection != Projection::fisheye && stage.view.bulge.strength == 0;
    if (keepsLinesStraight) {
      const Screen screen(stage.view, target.size(), world_.samples > 1 && options.coarseness <= 1);
      Plan plan(stage, screen, cache_.contents().tessellator);
      if (!plan.leftToTracer) return drawPlan(stage, screen, plan, cache_.contents(), target, options.stop);
    }
    traceInto(target, Scenery(stage), options);
  }

 private:
  World world_;
  RasterCache cache_;
};

}  // namespace

std::shared_ptr<const Layer> rasterized(World world, RasterCache cache) {
  return std::make_shared<RasterizedWorld>(std::move(world), std::move(cache));
}

std::shared_ptr<const Layer> layerOf(World world, RasterCache cache) {
  return world.renderer == Renderer::raster ? rasterized(std::move(world), std::move(cache)) : traced(std::move(world));
}

}  // namespace heartloop::world
