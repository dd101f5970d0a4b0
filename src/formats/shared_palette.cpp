#include "formats/shared_palette.h"

#include <cmath>
#include <random>
#include <unordered_map>

#include "formats/gif/quantize.h"

namespace heartloop {
namespace {

std::vector<gif::Sample> sampleClip(const Clip& clip) {
  constexpr int mostFrames = 60;
  constexpr int budget = 200'000;
  const int frames = std::min(clip.frames, mostFrames);
  std::minstd_rand random;
  std::vector<gif::Sample> samples;
  std::unordered_map<Pixel, std::size_t> places;
  for (int look = 0; look < frames; ++look) {
    const Framebuffer& frame = clip.peek(int(std::int64_t{look} * clip.frames / frames));
    for (int taken = 0; taken < budget / frames; ++taken) {
      const std::span<const Pixel> row = frame.row(int(random() % frame.height()));
      const Pixel color = row[random() % row.size()];
      if (color == 0) continue;
      const auto [place, isNew] = places.try_emplace(color, samples.size());
      if (isNew) samples.push_back({.color = color, .keptError = std::numeric_limits<float>::infinity()});
      gif::Sample& sample = samples[place->second];
      sample.weight = ++sample.pixels;
    }
  }
  return samples;
}

gif::Palette fittedPalette(const Clip& clip) {
  const auto count = int(gif::Palette::maxColors * std::exp2(-std::pow((99 - clip.quality) / 49, 2)));
  std::vector<Pixel> colors =
      gif::quantize(sampleClip(clip), {}, {.maxColors = count, .refinements = 6}).palette.colors();

  // A few soft edges must not make a solid colour see-through.
  for (Pixel& color : colors) color |= color >> 24 >= 250 ? gif::opaque : 0;
  return gif::Palette(std::move(colors));
}

}  // namespace

SharedPalette::SharedPalette(const Clip& clip) : visible_(fittedPalette(clip)), dither_(clip.dither) {}

std::vector<Pixel> SharedPalette::colors() const {
  std::vector<Pixel> all = visible_.colors();
  all.insert(all.begin(), 0);
  return all;
}

Framebuffer SharedPalette::indexed(const Framebuffer& frame, Rect area) const {
  Framebuffer result(frame.size());
  const auto entryOf = [&](int index) { return (visible_.colors()[index] & gif::opaque) | (index + 1); };
  for (int y = area.top; y < area.bottom; ++y) {
    const std::span<const Pixel> row = frame.row(y);
    const std::span<Pixel> entries = result.row(y);
    for (int x = area.left; x < area.right; ++x) {
      const Pixel neighbour = row[std::max(x - 2, 0)];
      const bool repeats = x - 4 >= area.left && row[x] == neighbour && row[x] == row[x - 4];
      if (row[x] != 0) entries[x] = repeats ? entries[x - 2] : entryOf(indexFor(row[x], neighbour, x, y));
    }
  }
  return result;
}

/// Where a smooth area is far from any colour, two pixels of each four overshoot, and so may reach the colour beyond.
/// The pattern is fixed, so it stands still and deflates well.
int SharedPalette::indexFor(Pixel color, Pixel neighbour, int x, int y) const {
  constexpr int unseenError = 16;
  constexpr int gentleChange = 150;
  const int index = visible_.nearest(color);
  const Pixel nearest = visible_.colors()[index];
  if (!dither_ || (x + y) % 2 != 0 || gif::squaredDistance(color, nearest) <= unseenError ||
      gif::squaredDistance(color, neighbour) > gentleChange) {
    return index;
  }
  Pixel aim = color & gif::opaque;
  for (const int shift : {0, 8, 16}) {
    const int own = int(color >> shift & 255);
    const int error = own - int(nearest >> shift & 255);
    aim |= std::clamp(own + (x % 2 == 0 ? 2 * error : error / 2), 0, 255) << shift;
  }
  return visible_.nearest(aim);
}

}  // namespace heartloop
