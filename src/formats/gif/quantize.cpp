#include "formats/gif/quantize.h"

#include <heartloop/core/parallel.h>

#include <cmath>
#include <glm/mat4x4.hpp>
#include <glm/matrix.hpp>
#include <tuple>

namespace heartloop::gif {
namespace {

glm::dvec4 toVector(Pixel color) { return {red(color), green(color), blue(color), alpha(color)}; }

Pixel toNearestPixel(glm::dvec4 color) {
  const glm::uvec4 rounded(glm::clamp(color, 0.0, 255.0) + 0.5);
  return rounded.a << 24 | rounded.r << 16 | rounded.g << 8 | rounded.b;
}

/// The weighted mean of some samples.
struct Centroid {
  glm::dvec4 sum{0};
  double weight = 0;

  void add(const Sample& sample) {
    sum += toVector(sample.color) * double(sample.weight);
    weight += sample.weight;
  }
  [[nodiscard]] glm::dvec4 mean() const { return sum / weight; }
};

/// How some samples spread. Every term is a whole number, so subtracting a part leaves exactly the sums of the rest.
struct Spread {
  Centroid centroid;
  double pixels = 0;
  glm::dmat4 products{0};

  [[nodiscard]] static Spread of(std::span<const Sample> samples) {
    Spread spread;
    for (const Sample& sample : samples) {
      spread.centroid.add(sample);
      spread.pixels += sample.pixels;
      const glm::dvec4 color = toVector(sample.color);
      for (int part = 0; part < 4; ++part) spread.products[part] += color * (color[part] * sample.weight);
    }
    return spread;
  }

  [[nodiscard]] Spread operator-(const Spread& part) const {
    return {{centroid.sum - part.centroid.sum, centroid.weight - part.centroid.weight},
            pixels - part.pixels,
            products - part.products};
  }

  [[nodiscard]] glm::dmat4 scatter() const { return products - glm::outerProduct(centroid.sum, centroid.mean()); }
};

/// Samples that share a colour for now, and how they would best be parted.
class Cluster {
 public:
  Cluster(std::span<Sample> samples, const Spread& spread, const PaletteRules& rules)
      : samples_(samples), spread_(spread) {
    if (samples.size() < 2) return;
    const glm::dmat4 scatter = spread.scatter();
    // Power iteration finds the direction of the widest spread.
    int widest = 0;
    for (const int part : {1, 2, 3}) widest = scatter[part][part] > scatter[widest][widest] ? part : widest;
    const glm::dvec4 axis = glm::normalize(scatter * (scatter * (scatter * scatter[widest])));
    const double deviation = std::sqrt(glm::dot(axis, scatter * axis) / spread_.centroid.weight);
    if (!(deviation > 0)) return;
    findBestCut(axis, deviation);
    gain_ -= rules.colorCost + rules.pixelCost * spread.pixels;
  }

  [[nodiscard]] Pixel color() const { return toNearestPixel(spread_.centroid.mean()); }

  /// The error that a split would remove, less what it would cost.
  [[nodiscard]] double gain() const { return gain_; }

  /// Keeps one side of the cut, and returns the other.
  Cluster split(const PaletteRules& rules) {
    std::size_t below = 0;
    for (Sample& sample : samples_) {  // std::partition would branch on what is a toss of a coin.
      const bool isBelow = heightOf(sample) < cut_;
      std::swap(sample, samples_[below]);
      below += std::size_t(isBelow);
    }
    below = std::clamp<std::size_t>(below, 1, samples_.size() - 1);
    const std::span<Sample> lower = samples_.first(below);
    const std::span<Sample> upper = samples_.subspan(below);
    const Spread lowerSpread = lower.size() <= upper.size() ? Spread::of(lower) : spread_ - Spread::of(upper);
    const Cluster above(upper, spread_ - lowerSpread, rules);
    *this = Cluster(lower, lowerSpread, rules);
    return above;
  }

 private:
  static constexpr int slices = 32;

  [[nodiscard]] float heightOf(const Sample& sample) const {
    return glm::dot(axis_, glm::vec4(red(sample.color), green(sample.color), blue(sample.color), alpha(sample.color))) +
           base_;
  }

  /// Otsu's method: slices the cluster along `axis`, and cuts between the slices that leave the two means furthest
  /// apart.
  void findBestCut(glm::dvec4 axis, double deviation) {
    const double thickness = 8 * deviation / slices;
    axis_ = axis / thickness;
    base_ = float(slices / 2.0 - glm::dot(axis, spread_.centroid.mean()) / thickness);
    std::array<glm::dvec2, slices> weightAndMoment{};
    for (const Sample& sample : samples_) {
      const float height = heightOf(sample);
      weightAndMoment[int(std::clamp(height, 0.0F, slices - 1.0F))] +=
          glm::dvec2(1, height - slices / 2.0F) * double(sample.weight);
    }
    glm::dvec2 below(0);
    for (int cut = 1; cut < slices; ++cut) {
      below += weightAndMoment[cut - 1];
      const double balance = below.x * (spread_.centroid.weight - below.x) / spread_.centroid.weight;
      const double gain = balance > 0 ? below.y * below.y * thickness * thickness / balance : 0;
      if (gain > gain_) std::tie(gain_, cut_) = std::pair(gain, float(cut));
    }
  }

  std::span<Sample> samples_;
  Spread spread_;
  glm::vec4 axis_{0};  ///< With `base_`, it gives a sample's height in slices.
  float base_ = 0;
  float cut_ = 0;
  double gain_ = 0;
};

/// Moves each colour after the first `fixed` to the mean of the samples that are nearest to it. Those that are
/// better left as they are have no say, so a palette fills the gaps of the ones before it.
Palette refined(const Palette& palette, std::span<const Sample> samples, std::size_t fixed, double reach) {
  std::vector<Pixel> colors = palette.colors();
  constexpr std::size_t partLength = 2048;
  std::vector<std::array<Centroid, 256>> parts(piecesToCover(int(samples.size()), partLength));
  parallelFor(int(parts.size()), [&](int part) {
    const std::span<const Sample> rest = samples.subspan(part * partLength);
    for (const Sample& sample : rest.first(std::min(rest.size(), partLength))) {
      const int index = palette.nearest(sample.color);
      const bool takesIt = float(squaredDistance(sample.color, colors[index])) <= sample.keptError;
      parts[part][index].add({.color = sample.color, .weight = sample.weight * float(takesIt)});
    }
  });
  for (std::size_t index = fixed; index < colors.size(); ++index) {
    Centroid whole;
    for (const auto& part : parts) whole = {whole.sum + part[index].sum, whole.weight + part[index].weight};
    if (whole.weight > 0) colors[index] = toNearestPixel(glm::mix(toVector(colors[index]), whole.mean(), reach));
  }
  return Palette(std::move(colors));
}

}  // namespace

Quantized quantize(std::vector<Sample> samples, const std::vector<Pixel>& fixed, const PaletteRules& rules) {
  if (samples.empty()) return {Palette(fixed)};
  std::vector<Cluster> clusters{
      Cluster(samples, Spread::of(samples), rules)};  // A heap, with the greatest gain in front.
  while (std::ssize(fixed) + std::ssize(clusters) < rules.maxColors && clusters.front().gain() > 0) {
    std::ranges::pop_heap(clusters, {}, &Cluster::gain);
    const Cluster other = clusters.back().split(rules);
    std::ranges::push_heap(clusters, {}, &Cluster::gain);
    clusters.push_back(other);
    std::ranges::push_heap(clusters, {}, &Cluster::gain);
  }
  std::vector<Pixel> colors = fixed;
  for (const Cluster& cluster : clusters) colors.push_back(cluster.color());
  Palette palette(std::move(colors));

  // Unless more colours were badly wanted, little is left to gain. Overshooting the means gets there in fewer rounds.
  const bool shortOfColors = clusters.front().gain() > 3.5 * rules.colorCost;
  const int overshoots = shortOfColors ? rules.refinements - 1 : 0;
  for (int round = 0; round < overshoots; ++round) palette = refined(palette, samples, fixed.size(), 1.8);
  return {refined(palette, samples, fixed.size(), 1), shortOfColors};
}

}  // namespace heartloop::gif
