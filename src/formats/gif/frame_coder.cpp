#include "formats/gif/frame_coder.h"

#include <heartloop/core/parallel.h>

#include <bit>
#include <cmath>
#include <numeric>

#include "formats/gif/lzw.h"
#include "formats/gif/quantize.h"

namespace heartloop::gif {
namespace {

constexpr int stripHeight = 16;

/// Wiped pixels need their colours again in every frame, so they must leave some for what moves.
constexpr int mostWipedColors = 224;
constexpr int mostFirstColorsToWipe = 192;

/// Nothing at 100, and doubling with every eight or nine steps down from there.
double toleranceAt(double quality) { return 1.5 * (std::exp2((100 - quality) / 8.5) - 1); }

bool hasGaps(const Plane<Pixel>& picture) {
  const Size size = picture.size();
  for (int y = 0; y < size.height; ++y) {
    if (std::count(picture.row(y), picture.row(y) + size.width, 0) > 0) return true;
  }
  return false;
}

}  // namespace

FrameCoder::FrameCoder(Size size, double quality, bool dither)
    : tolerance_(toleranceAt(quality)),
      dither_(dither),
      shown_(size),
      treatments_(size),
      strips_(piecesToCover(size.height, stripHeight)) {}

void FrameCoder::survey(const Plane<Pixel>& previous, const Plane<Pixel>& current, const Plane<Pixel>& next) {
  const Size size = current.size();
  const Moment moment{current, shown_, treatments_};

  // The negligible error grows slowly, or the edge of the redrawn area would show at low qualities.
  // What stands still in the first frame is mostly the backdrop, and stays for the whole loop.
  const SurveyRules rules{.negligible = int(std::min(1.1 * tolerance_, 5 * std::sqrt(tolerance_))),
                          .lastingStrictness = first_ ? 4 : 2};
  parallelFor(int(strips_.size()), [&](int strip) {
    surveyRows(moment, {previous, next}, rules, strip * stripHeight, std::min((strip + 1) * stripHeight, size.height),
               strips_[strip]);
  });
}

Image FrameCoder::code(const Plane<Pixel>& current) {
  const Moment moment{current, shown_, treatments_};
  Rect area = first_ ? Rect::of(current.size()) : Rect{};
  bool wipes = false;
  for (const Survey& strip : strips_) {
    area = unite(area, unite(strip.wrong, strip.vanishing));
    wipes = wipes || !strip.vanishing.empty();
  }
  if (area.empty()) area = {0, 0, 1, 1};

  reserveWipedColors();
  std::vector<Sample> samples = sampleDemands(strips_, first_ ? 131072 : shortOfColors_ ? 49152 : 16384);
  const CodingRules coding{int(16 * tolerance_), dither_, fillerOf(samples)};
  Image image{area, choosePalette(std::move(samples), wipes), {}, wipes, !first_ || wipes || hasGaps(current)};
  const std::vector<Rect> bands = bandsOf(area);
  std::vector<Bits> codes(bands.size());

  // Of bands with equal work, a tall one has its changes scattered and takes longest, so it starts first.
  std::vector<int> order(bands.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, std::greater(), [&](int band) { return bands[band].height(); });
  parallelFor(int(order.size()), [&](int turn) {
    codes[order[turn]] = codeBand(moment, image.palette, coding, bands[order[turn]], area);
  });
  for (const Bits& part : codes) image.codes.append(part);

  for (int y = area.top; wipes && y < area.bottom; ++y) {
    for (Pixel& pixel : std::span(shown_.row(y) + area.left, area.width())) pixel &= ~opaque;
  }
  first_ = false;
  return image;
}

void FrameCoder::reserveWipedColors() {
  wipedColors_ = wipedColors(strips_, std::move(wipedColors_), mostWipedColors);
  if (wipedColors_.size() < mostWipedColors) return;

  // Those that found no room move to a colour that did, and so never have to move again.
  const Palette reserved(wipedColors_);
  parallelFor(shown_.size().height, [&](int y) {
    for (int x = 0; x < shown_.size().width; ++x) {
      Pixel& pixel = shown_.row(y)[x];
      if ((treatments_.row(y)[x] & treatment::wiped) != 0) pixel = wipedColors_[reserved.nearest(pixel)] & ~opaque;
    }
  });
}

Palette FrameCoder::choosePalette(std::vector<Sample> samples, bool wipes) {
  const PaletteRules rules{.maxColors = first_ && wipes ? mostFirstColorsToWipe : Palette::maxColors,
                           .colorCost = 20 * tolerance_,
                           .pixelCost = 0.04 * tolerance_,
                           .refinements = first_ ? 16 : 3};
  Quantized fitted = quantize(std::move(samples), wipedColors_, rules);
  shortOfColors_ = fitted.shortOfColors;
  return std::move(fitted.palette);
}

/// Bands of equal work. Each starts a dictionary afresh, so only a busy frame has several. The first few come
/// sooner, as two threads cannot share the work evenly with fewer than four.
std::vector<Rect> FrameCoder::bandsOf(Rect area) const {
  constexpr std::int64_t bandWork = 32000;
  std::int64_t total = 0;
  for (const Survey& strip : strips_) total += strip.work;
  const std::int64_t wanted = std::max(total / bandWork, std::min<std::int64_t>(5 * total / (2 * bandWork), 4));
  const auto count = std::int64_t(std::bit_floor(std::uint64_t(wanted) | 1));

  std::vector<Rect> bands{area};
  std::int64_t done = 0;
  for (int strip = 0; strip < std::ssize(strips_) && std::ssize(bands) < count; ++strip) {
    const int y = strip * stripHeight;
    const bool full = (done + strips_[strip].work / 2) * count >= total * std::ssize(bands);
    if (full && y > area.top && y < area.bottom) {
      bands.back().bottom = y;
      bands.push_back({area.left, y, area.right, area.bottom});
    }
    done += strips_[strip].work;
  }
  return bands;
}

}  // namespace heartloop::gif
