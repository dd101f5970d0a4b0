/// Adaptive anti-aliasing: more samples for the pixels that differ from a neighbour, for as long as they disagree.
#if defined(HEARTLOOP_TRACE_REFINE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HEARTLOOP_TRACE_REFINE_INL_H
#undef HEARTLOOP_TRACE_REFINE_INL_H
#else
#define HEARTLOOP_TRACE_REFINE_INL_H
#endif

#include <bit>

#include "trace/edges-inl.h"

HWY_BEFORE_NAMESPACE();
namespace heartloop::world::HWY_NAMESPACE {

class Refiner {
 public:
  HWY_INLINE Refiner(Film& film, Rect tile) : film_(film), tracer_(film.scenery, film.filtered, film.stop) {
    queueEdges(tile);
  }

  void run() {
    for (int taken = 1; !pixels_.empty(); taken += batch) {
      for (std::size_t first = 0; first < pixels_.size(); first += laneCount / batch) {
        sampleBatches(std::span(pixels_).subspan(first), taken);
      }
      const int count = std::min(taken + batch, film_.samples);
      develop(count);
      std::erase_if(pixels_, [&](const Pending& pixel) { return settled(pixel, count); });
    }
  }

 private:
  /// A pixel gets this many more samples at a time.
  static constexpr int batch = 4;

  /// Between them, the samples of a pixel make up for taking few rays to each soft light.
  static constexpr int effort = 2;

  /// Neighbours that differ by more than this, of 255, may have an edge between them. More samples ask for more care.
  [[nodiscard]] int edgeContrast() const { return 2 + 180 / std::max(film_.samples, World::defaultSamples); }

  struct Pending {
    int x, y;
    Vec3 sum;
    float covered;
    Vec3 least{infinity}, most{-infinity};  ///< Of the samples, as they are perceived.
  };

  /// Whether its `count` samples are so alike that more would hardly change it.
  [[nodiscard]] bool settled(const Pending& pixel, int count) const {
    const bool whole = pixel.covered == 0 || pixel.covered == float(count);
    return count == film_.samples || (whole && world::largest(pixel.most - pixel.least) < 3.0F * float(edgeContrast()));
  }

  void queueEdges(Rect tile) {
    const Edges edges = edgesIn(film_.looks, tile, edgeContrast());

    // Block by block, so that the pixels of a packet lie close together.
    constexpr int block = 4;
    for (int top = 0; top < Film::tileSide; top += block) {
      std::uint64_t columns = edges[top] | edges[top + 1] | edges[top + 2] | edges[top + 3];
      for (; columns != 0; columns &= columns - 1) {
        const int x = std::countr_zero(columns);
        for (int y = top; y < top + block; ++y) {
          if ((edges[y] >> x & 1) != 0) add(tile.left + x, tile.top + y);
        }
      }
    }
  }

  /// Starts from the sample at the pixel's centre.
  void add(int x, int y) {
    const Pixel center = film_.target.row(y)[x];
    pixels_.push_back({x, y, linearLightOf(center), center == 0 ? 0.0F : 1.0F});
  }

  /// Takes the samples from number `taken` on, for as many of `pixels` as a packet holds.
  HWY_INLINE void sampleBatches(std::span<Pending> pixels, int taken) {
    pixels = pixels.first(std::min<std::size_t>(pixels.size(), laneCount / batch));
    const Ints lane = Ints::counting();
    Floats x = 0;
    Floats y = 0;
    for (int index = 0; index < int(pixels.size()); ++index) {
      assign(equal(lane >> 2, index), x, float(pixels[index].x));
      assign(equal(lane >> 2, index), y, float(pixels[index].y));
    }
    const Ints number = (lane & (batch - 1)) + taken;
    const Mask lanes = firstLanes(int(pixels.size()) * batch) & (number < film_.samples);
    const Vec2s offset = placeInPixel(taken);
    const Dice dice = Dice::at(x, y).rolled(toFloats(number));
    const Samples samples = tracer_.sample(film_.target.size(), x + offset.x, y + offset.y, lanes, dice, effort);

    const Mask covered = lanes & samples.covered;
    const Vec3s color = select(covered, saturate(samples.color), Vec3(0));
    const Vec3s look = perceived(select(covered, samples.plainColor, Vec3(0)));
    std::array<std::array<float, laneCount>, 7> parts;
    int part = 0;
    for (const Floats& values : {color.x, color.y, color.z, select(covered, 1.0F, 0.0F), look.x, look.y, look.z}) {
      values.store(parts[part++].data());
    }
    for (int at = 0; at < int(pixels.size()) * batch; ++at) {
      Pending& pixel = pixels[at / batch];
      pixel.sum += Vec3(parts[0][at], parts[1][at], parts[2][at]);
      pixel.covered += parts[3][at];
      pixel.least = glm::min(pixel.least, Vec3(parts[4][at], parts[5][at], parts[6][at]));
      pixel.most = glm::max(pixel.most, Vec3(parts[4][at], parts[5][at], parts[6][at]));
    }
  }

  /// Of the batch of samples that starts with number `first`, from 0 to 1 each way.
  HWY_INLINE static Vec2s placeInPixel(int first) {
    const Floats turn = toFloats(Ints::counting() & (batch - 1)) * 0.25F;
    // A batch is one point of a quarter of the pixel, turned about the centre four times. The first two batches
    // together put a sample in each eighth of the width and of the height.
    const int index = first / batch;
    const Vec2 point = index == 0   ? Vec2(7, 3) / 16.0F
                       : index == 1 ? Vec2(1, 5) / 16.0F
                                    : glm::fract(float(index) * Vec2(0.7548777F, 0.5698403F) + 0.1F) / 2.0F;
    const Floats cosine = round(cosOfTurns(turn));
    const Floats sine = round(sinOfTurns(turn));
    return {0.5F + point.x * cosine - point.y * sine, 0.5F + point.x * sine + point.y * cosine};
  }

  /// Writes the pending pixels, which have `count` samples each.
  void develop(int count) {
    for (std::size_t first = 0; first < pixels_.size(); first += laneCount) {
      const int size = int(std::min<std::size_t>(pixels_.size() - first, laneCount));
      std::array<std::array<float, laneCount>, 4> parts{};
      for (int at = 0; at < size; ++at) {
        for (int part = 0; part < 3; ++part) parts[part][at] = pixels_[first + at].sum[part];
        parts[3][at] = pixels_[first + at].covered;
      }
      const Vec3s sum(Floats::load(parts[0].data()), Floats::load(parts[1].data()), Floats::load(parts[2].data()));
      const Floats covered = Floats::load(parts[3].data());
      std::array<std::int32_t, laneCount> developed;
      toPixels(sum * (1 / max(covered, 1)), covered / float(count)).store(developed.data());
      for (int at = 0; at < size; ++at) film_.target.row(pixels_[first + at].y)[pixels_[first + at].x] = developed[at];
    }
  }

  Film& film_;
  Tracer tracer_;
  std::vector<Pending> pixels_;
};

}  // namespace heartloop::world::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
