#include "formats/png_rows.h"

#include <hwy/highway.h>

#include <array>
#include <vector>

#include "core/alpha.h"

namespace heartloop {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// Four pixels fill a vector on every processor, so nothing here is chosen at run time.
constexpr hn::Full128<std::uint8_t> quadBytes;
constexpr hn::Full128<Pixel> quadPixels;
using Quad = hn::Vec<decltype(quadBytes)>;

using Filter = PngFilter;
using enum PngFilter;

Quad loadQuad(const void* from) { return hn::LoadU(quadBytes, static_cast<const std::uint8_t*>(from)); }
void storeQuad(Quad quad, void* to) { hn::StoreU(quad, quadBytes, static_cast<std::uint8_t*>(to)); }

void transpose(std::array<Quad, 4>& quads) {
  const auto weave = [&] {
    const auto pixels = [&](int i) { return hn::BitCast(quadPixels, quads[i]); };
    const auto low = [&](int i) {
      return hn::BitCast(quadBytes, hn::InterleaveLower(quadPixels, pixels(i), pixels(i + 2)));
    };
    const auto high = [&](int i) {
      return hn::BitCast(quadBytes, hn::InterleaveUpper(quadPixels, pixels(i), pixels(i + 2)));
    };
    quads = {low(0), high(0), low(1), high(1)};
  };
  weave();
  weave();
}

/// Whichever of the three is nearest to left + above − corner, in a form that needs only eight bits.
Quad paethPrediction(Quad left, Quad above, Quad corner) {
  const Quad low = hn::Min(left, above);
  const Quad high = hn::Max(left, above);
  const Quad overLow = hn::SaturatedSub(corner, low);
  const Quad underHigh = hn::SaturatedSub(high, corner);
  const auto atMostHalf = [](Quad a, Quad b) { return hn::Min(a, hn::SaturatedSub(b, a)) == a; };
  return hn::IfThenElse(atMostHalf(overLow, underHigh), high,
                        hn::IfThenElse(atMostHalf(underHigh, overLow), low, corner));
}

/// A pixel needs the one to its left, so a row cannot fill a vector. A diagonal across four rows can.
class Diagonal {
 public:
  /// `top` is the first of four rows that have the given filters, and the row above it is already done.
  Diagonal(Pixel* top, std::ptrdiff_t stride, const Filter* filters) : top_(top), stride_(stride) {
    std::array<Filter, 16> spread{};
    for (int i = 0; i < 16; ++i) spread[i] = filters[i / 4];
    const auto is = [&](Filter filter) {
      return hn::VecFromMask(quadBytes, loadQuad(&spread) == hn::Set(quadBytes, std::uint8_t(filter)));
    };
    paeth_ = is(paeth);
    average_ = is(average);
    sub_ = is(sub);
    up_ = is(up);
  }

  /// Undoes the filters of four pixels from column `x` in the top row, and from one column sooner in each below.
  void advance(int x) {
    const auto place = [&](int row) { return top_ + row * stride_ + x - row; };
    std::array quads{loadQuad(place(0)), loadQuad(place(1)), loadQuad(place(2)), loadQuad(place(3))};
    transpose(quads);
#pragma GCC unroll 4
    for (int step = 0; step < 4; ++step) {
      const Quad above = hn::CombineShiftRightBytes<12>(quadBytes, left_, loadQuad(top_ - stride_ + x + step - 3));
      const Quad mean = hn::AverageRound(left_, above) - ((left_ ^ above) & hn::Set(quadBytes, 1));
      const Quad simple = (left_ & sub_) | (above & up_) | (mean & average_);
      left_ = quads[step] = quads[step] + simple + (paethPrediction(left_, above, corner_) & paeth_);
      corner_ = above;
    }
    transpose(quads);
#pragma GCC unroll 4
    for (int row = 0; row < 4; ++row) storeQuad(quads[row], place(row));
  }

 private:
  Pixel* top_;
  std::ptrdiff_t stride_;
  Quad paeth_, average_, sub_, up_;
  Quad left_ = hn::Zero(quadBytes);
  Quad corner_ = hn::Zero(quadBytes);
};

/// Where each byte of four Pixels lies among a file's bytes, and the reverse.
using Shuffle = std::array<std::uint8_t, 16>;
constexpr Shuffle swapsRgba{2, 1, 0, 3, 6, 5, 4, 7, 10, 9, 8, 11, 14, 13, 12, 15};
constexpr Shuffle fromRgb{2, 1, 0, 0, 5, 4, 3, 0, 8, 7, 6, 0, 11, 10, 9, 0};
constexpr Shuffle toRgb{2, 1, 0, 6, 5, 4, 10, 9, 8, 14, 13, 12};
constexpr Shuffle toIndices{0, 4, 8, 12};

/// A shorter stretch would only break up the patterns around it. Where a pixel is not opaque it has to be left out,
/// or blending would lay it on twice.
void leaveOutUnchanged(std::span<const Pixel> now, std::span<const Pixel> before, std::uint32_t* row) {
  constexpr std::ptrdiff_t shortestStretch = 8;
  for (std::ptrdiff_t x = 0; x < std::ssize(now); ++x) {
    const std::ptrdiff_t start = x;
    Pixel common = ~0U;
    for (; x < std::ssize(now) && now[x] == before[x]; ++x) common &= now[x];
    if (x - start >= shortestStretch || common >> 24 != 255) std::fill(row + start, row + x, 0);
  }
}

}  // namespace

bool unfilterPng(const std::uint8_t* rows, int channels, Framebuffer& picture) {
  constexpr int batch = 8;
  constexpr int lag = 16;
  constexpr int margin = 2 * lag;  // Zeros on the left are what the filters expect there.
  const int width = picture.width();
  const std::ptrdiff_t stride = width + 2 * margin;
  std::vector<Pixel> scratch((1 + batch) * stride);
  const auto row = [&](int index) { return &scratch[(1 + index) * stride + margin]; };
  const Quad shuffle = loadQuad(channels == 3 ? &fromRgb : &swapsRgba);
  const Quad solid = hn::BitCast(quadBytes, hn::Set(quadPixels, channels == 3 ? 0xff000000 : 0));

  for (int top = 0; top < picture.height(); top += batch) {
    const int count = std::min(batch, picture.height() - top);
    std::array<Filter, batch> filters{};
    for (int i = 0; i < count; ++i, rows += 1 + channels * width) {
      filters[i] = Filter(rows[0]);
      if (filters[i] > paeth) return false;
      Pixel* pixels = row(i);
      for (int x = 0; x < width; x += 4)
        storeQuad(hn::TableLookupBytes(loadQuad(rows + 1 + channels * x), shuffle), pixels + x);
    }

    if (std::ranges::all_of(filters, [](Filter filter) { return filter == none || filter == up; })) {
      for (int i = 0; i < count; ++i) {
        Pixel* pixels = row(i);
        for (int x = 0; filters[i] == up && x < width; x += 4)
          storeQuad(loadQuad(pixels + x) + loadQuad(pixels + x - stride), pixels + x);
      }
    } else {
      // Each step waits for the last, so a second diagonal that follows the first takes no extra time.
      Diagonal upper(row(0), stride, filters.data());
      Diagonal lower(row(4), stride, &filters[4]);
      for (int x = 0; x < width + 3 + lag; x += 4) {
        upper.advance(x);
        lower.advance(x - lag);
      }
    }

    std::copy_n(row(count - 1), width, row(-1));
    for (int i = 0; i < count; ++i) {
      Pixel* pixels = row(i);
      for (int x = 0; x < width; x += 4) storeQuad(loadQuad(pixels + x) | solid, pixels + x);
      std::copy_n(pixels, width, picture.row(top + i).data());
    }
  }
  return true;
}

void filterPng(const PngRows& rows, int top, int bottom, std::string& bytes) {
  const Rect area = rows.area;
  const int width = area.width();
  const int channels = rows.channels;

  // Each row has a zero on its left, and room for a whole quad on its right.
  std::vector<std::uint32_t> scratch(2 * (width + 4));
  std::uint32_t* row = &scratch[1];
  std::uint32_t* above = row + width + 4;
  const auto load = [&](int y) {
    const auto partOf = [&](const Framebuffer* picture) { return picture->row(y).subspan(area.left, width); };
    std::swap(row, above);
    convertTranslucent(partOf(rows.picture), row,
                       [&](Pixel pixel) { return channels == 1 ? pixel : straightened(pixel); });
    if (rows.before != nullptr) leaveOutUnchanged(partOf(rows.picture), partOf(rows.before), row);
  };
  if (top > area.top && rows.filter == up) load(top - 1);

  const Quad shuffle = loadQuad(channels == 1 ? &toIndices : channels == 3 ? &toRgb : &swapsRgba);
  const Quad predicts = hn::Set(quadBytes, rows.filter == none ? 0 : 255);
  std::string line(1 + channels * width + sizeof(Quad), char(rows.filter));
  char* pixels = &line[1];
  bytes.reserve(bytes.size() + (bottom - top) * line.size());
  for (int y = top; y < bottom; ++y) {
    load(y);
    const std::uint32_t* own = row;
    const std::uint32_t* neighbours = rows.filter == up ? above : row - 1;
    for (int x = 0; x < width; x += 4) {
      storeQuad(hn::TableLookupBytes(loadQuad(own + x) - (loadQuad(neighbours + x) & predicts), shuffle),
                pixels + channels * x);
    }
    bytes.append(line, 0, 1 + channels * width);
  }
}

}  // namespace heartloop
