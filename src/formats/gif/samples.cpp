#include "formats/gif/samples.h"

#include <bit>
#include <bitset>

namespace heartloop::gif {
namespace {

/// Merges the samples of one colour.
class Tally {
 public:
  explicit Tally(std::size_t mostColors) : places_(std::bit_ceil(2 * mostColors + 2)) {}

  void add(Demand demand, std::size_t pixels) {
    const Pixel color = demand.color();
    std::size_t slot = color * 0x9e3779b1 >> std::countl_zero(std::uint32_t(places_.size() - 1));
    while (places_[slot] != 0 && samples_[places_[slot] - 1].color != color) slot = (slot + 1) & (places_.size() - 1);
    if (places_[slot] == 0) {
      samples_.push_back({color});
      places_[slot] = samples_.size();
    }
    Sample& sample = samples_[places_[slot] - 1];
    sample.pixels += float(pixels);
    sample.weight += float(pixels << demand.strictness());
    sample.keptError += float(pixels) * demand.keptError();
  }

  [[nodiscard]] std::vector<Sample> take() {
    // A pixel that is nearly right already gains little from any colour.
    constexpr float smallError = 10;
    for (Sample& sample : samples_) {
      sample.keptError /= sample.pixels;
      sample.weight = float(1 + std::int64_t(sample.weight * sample.keptError / (sample.keptError + smallError)));
    }
    return std::move(samples_);
  }

 private:
  std::vector<std::uint32_t> places_;  ///< Counted from 1, by the colour's hash.
  std::vector<Sample> samples_;
};

std::size_t countOf(std::span<const Survey> surveys, Demands Survey::*list) {
  std::size_t count = 0;
  for (const Survey& survey : surveys) count += (survey.*list).size();
  return count;
}

/// Takes one from each stretch of the list, at a place that wanders so as not to fall in step with the rows.
void addSpread(Tally& tally, std::span<const Survey> surveys, Demands Survey::*list, std::size_t budget) {
  const std::size_t stretch = countOf(surveys, list) / budget + 1;
  std::uint32_t wander = 0;
  std::size_t start = 0;
  for (const Survey& survey : surveys) {
    const Demands& demands = survey.*list;
    for (; start < demands.size(); start += stretch, wander += 0x9e3779b9) {
      tally.add(demands[std::min(start + (wander * stretch >> 32), demands.size() - 1)], stretch);
    }
    start -= demands.size();
  }
}

}  // namespace

std::vector<Sample> sampleDemands(std::span<const Survey> surveys, std::size_t budget) {
  constexpr int cellCount = 16 * 16 * 16;
  constexpr std::size_t plenty = 8192;
  const std::size_t insides = countOf(surveys, &Survey::insides);
  const std::size_t edges = countOf(surveys, &Survey::edges);
  const std::size_t ofInsides = std::max(std::min(insides / 32, plenty), budget / 8);
  const std::size_t ofEdges = std::max(budget * edges / (insides + edges + 1), plenty);
  Tally tally(std::min(insides, ofInsides) + std::min(edges, ofEdges));
  addSpread(tally, surveys, &Survey::insides, ofInsides);
  addSpread(tally, surveys, &Survey::edges, ofEdges);

  const auto cellOf = [](Pixel color) { return (color >> 12 & 0xf00) | (color >> 8 & 0xf0) | (color >> 4 & 0xf); };
  std::vector<Sample> samples = tally.take();
  std::bitset<cellCount> seen;
  for (const Sample& sample : samples) seen[cellOf(sample.color)] = true;
  for (const Survey& survey : surveys) {
    for (const Demand demand : survey.edges) {
      if (seen[cellOf(demand.color())]) continue;
      seen[cellOf(demand.color())] = true;
      samples.push_back({demand.color(), 1, float(1 << demand.strictness()), demand.keptError()});
    }
  }
  return samples;
}

Pixel fillerOf(std::span<const Sample> samples) {
  Sample commonest;
  float pixels = 0;
  for (const Sample& sample : samples) {
    pixels += sample.pixels;
    if (sample.pixels > commonest.pixels) commonest = sample;
  }
  return commonest.pixels > pixels / 20 ? commonest.color : 0;
}

std::vector<Pixel> wipedColors(std::span<const Survey> surveys, std::vector<Pixel> last, int most) {
  constexpr std::size_t budget = 1 << 20;
  Tally tally(std::min(countOf(surveys, &Survey::wiped), budget));
  addSpread(tally, surveys, &Survey::wiped, budget);
  std::vector<Sample> samples = tally.take();
  std::ranges::stable_sort(samples, std::greater(), &Sample::pixels);
  std::ranges::sort(last);
  std::stable_partition(samples.begin(), samples.end(),
                        [&](const Sample& sample) { return std::ranges::binary_search(last, sample.color); });
  std::vector<Pixel> colors(std::min<std::size_t>(samples.size(), most));
  for (std::size_t i = 0; i < colors.size(); ++i) colors[i] = samples[i].color;
  return colors;
}

}  // namespace heartloop::gif
