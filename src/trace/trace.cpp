#include <heartloop/core/parallel.h>
#include <heartloop/trace/trace.h>

#include "trace/film.h"

namespace heartloop::world {
namespace {

class TracedWorld final : public Layer {
 public:
  explicit TracedWorld(World world) : world_(std::move(world)) {}

  void render(Framebuffer& target, const RenderOptions& options) const override {
    const Stage stage(world_);
    traceInto(target, Scenery(stage), options);
  }

 private:
  World world_;
};

void forEachTile(Film& film, void (*work)(Film&, Rect)) {
  const int columns = piecesToCover(film.target.width(), Film::tileSide);
  const int count = columns * piecesToCover(film.target.height(), Film::tileSide);
  // The bottom of a picture is mostly the slow part, and the quick tiles had better come last.
  parallelFor(count, [&](int turn) {
    const int left = (count - 1 - turn) % columns * Film::tileSide;
    const int top = (count - 1 - turn) / columns * Film::tileSide;
    work(film, intersect({left, top, left + Film::tileSide, top + Film::tileSide}, film.target.bounds()));
  });
}

}  // namespace

void traceInto(Framebuffer& target, const Scenery& scenery, const RenderOptions& options) {
  const int samples = std::clamp(scenery.stage.world.samples, 1, World::maxSamples);
  Film film{scenery, target, options.stop, options.coarseness > 1 ? 1 : samples, samples > 1, {}};
  if (film.samples > 1) film.looks = Framebuffer(target.size());
  forEachTile(film, exposeTile);
  if (film.samples > 1) forEachTile(film, refineTile);
}

std::shared_ptr<const Layer> traced(World world) { return std::make_shared<TracedWorld>(std::move(world)); }

}  // namespace heartloop::world
