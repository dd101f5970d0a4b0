#include "formats/gif/quantize.h"

#include <cmath>
#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

namespace heartloop::gif {
namespace {

glm::dvec3 toVector(Pixel color) { return {red(color), green(color), blue(color)}; }

/// The weighted mean of some samples.
struct Centroid {
  glm::dvec3 sum{0};
  double weight = 0;

  void add(const Sample& sample) {
    sum += toVector(sample.color) * double(sample.weight);
    weight += sample.weight;
  }
  [[nodiscard]] glm::dvec3 mean() const { return sum / weight; }
  [[nodiscard]] Pixel color() const {
    const glm::uvec3 rounded(mean() + 0.5);
    return opaque | rounded.r << 16 | rounded.g << 8 | rounded.b;
  }
};

/// Samples that share a colour for now, and how they would best be parted.
class Cluster {
 public:
  Cluster(std::span<Sample> samples, const PaletteRules& rules) : samples_(samples) {
    double pixels = 0;
    glm::dvec3 squares(0);
    glm::dvec3 products(0);
    for (const Sample& sample : samples) {
      centroid_.add(sample);
      pixels += sample.pixels;
      const glm::dvec3 color = toVector(sample.color);
      squares += color * double(sample.weight) * color;
      products += color * double(sample.weight) * glm::dvec3(color.g, color.b, color.r);
    }
    if (samples.size() < 2) return;
    const glm::dmat3 scatter = glm::dmat3({squares.x, products.x, products.z}, {products.x, squares.y, products.y},
                                          {products.z, products.y, squares.z}) -
                               glm::outerProduct(centroid_.sum, centroid_.mean());

    // Power iteration finds the direction of the widest spread. Halving an even spread removes 3/4 of its error.
    int widest = 0;
    for (const int part : {1, 2}) widest = scatter[part][part] > scatter[widest][widest] ? part : widest;
    axis_ = glm::normalize(scatter * (scatter * (scatter * scatter[widest])));
    gain_ = 0.75 * glm::dot(axis_, scatter * axis_) - rules.colorCost - rules.pixelCost * pixels;
  }

  [[nodiscard]] Pixel color() const { return centroid_.color(); }

  /// The error that a split would remove, less what it would cost.
  [[nodiscard]] double gain() const { return gain_; }

  /// Keeps one side of the plane through the mean, and returns the other.
  Cluster split(const PaletteRules& rules) {
    const glm::ivec3 axis(axis_ * 4096.0);
    const double middle = glm::dot(glm::dvec3(axis), centroid_.mean());
    std::size_t below = 0;
    for (Sample& sample : samples_) {  // std::partition would branch on what is a toss of a coin.
      const int height = axis.r * red(sample.color) + axis.g * green(sample.color) + axis.b * blue(sample.color);
      std::swap(sample, samples_[below]);
      below += std::size_t(height < middle);
    }
    below = std::clamp<std::size_t>(below, 1, samples_.size() - 1);
    const Cluster above(samples_.subspan(below), rules);
    *this = Cluster(samples_.first(below), rules);
    return above;
  }

 private:
  std::span<Sample> samples_;
  Centroid centroid_;
  glm::dvec3 axis_{0};
  double gain_ = 0;
};

/// Moves each colour after the first `fixed` to the mean of the samples that are nearest to it.
Palette refined(const Palette& palette, std::span<const Sample> samples, std::size_t fixed) {
  std::vector<Pixel> colors = palette.colors();
  std::vector<Centroid> centroids(colors.size());
  for (const Sample& sample : samples) centroids[palette.nearest(sample.color)].add(sample);
  for (std::size_t index = fixed; index < colors.size(); ++index) {
    if (centroids[index].weight > 0) colors[index] = centroids[index].color();
  }
  return Palette(std::move(colors));
}

}  // namespace

Palette quantize(std::vector<Sample> samples, const std::vector<Pixel>& fixed, const PaletteRules& rules) {
  if (samples.empty()) return Palette(fixed);
  std::vector<Cluster> clusters{Cluster(samples, rules)};  // A heap, with the greatest gain in front.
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
  for (int round = 0; round < rules.refinements; ++round) palette = refined(palette, samples, fixed.size());
  return palette;
}

}  // namespace heartloop::gif
