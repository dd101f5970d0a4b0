#include "formats/png_chunks.h"

#include <libdeflate.h>
#include <spng.h>

#include <utility>

#include "core/owned.h"

namespace heartloop {
namespace {

std::string deflated(std::string_view bytes, int effort) {
  const auto deflater = owned<libdeflate_free_compressor>(libdeflate_alloc_compressor(effort));
  const std::size_t room = libdeflate_zlib_compress_bound(deflater.get(), bytes.size());
  const auto result = std::make_unique_for_overwrite<char[]>(room);
  return {result.get(), libdeflate_zlib_compress(deflater.get(), bytes.data(), bytes.size(), result.get(), room)};
}

/// The deflated size of a few bands of rows, evenly spread.
std::size_t sampledBytes(const PngRows& rows) {
  constexpr int bandHeight = 8;
  constexpr int fewestPixels = 4096;
  constexpr int effort = 4;
  const Rect area = rows.area;
  const int step = bandHeight * int(std::clamp<std::int64_t>(area.size().area() / fewestPixels, 1, 32));
  std::string sample;
  for (int top = area.top + std::min(step, area.height()) / 2; top < area.bottom; top += step) {
    filterPng(rows, top, std::min(top + bandHeight, area.bottom), sample);
  }
  return deflated(sample, effort).size();
}

}  // namespace

std::string bigEndian(std::size_t number) {
  return {char(number >> 24), char(number >> 16), char(number >> 8), char(number)};
}

std::string pngChunk(std::string_view type, std::string_view content) {
  std::string chunk = bigEndian(content.size()).append(type).append(content);
  return chunk += bigEndian(libdeflate_crc32(0, &chunk[4], chunk.size() - 4));
}

std::string pngOpening(Size size, int channels) {
  const char kind = channels == 4   ? SPNG_COLOR_TYPE_TRUECOLOR_ALPHA
                    : channels == 3 ? SPNG_COLOR_TYPE_TRUECOLOR
                                    : SPNG_COLOR_TYPE_INDEXED;
  return std::string(pngSignature) +
         pngChunk("IHDR", bigEndian(size.width) + bigEndian(size.height) + std::string{8, kind, 0, 0, 0});
}

PngRows bestLayout(PngRows rows) {
  const Framebuffer* before = std::exchange(rows.before, nullptr);
  std::size_t fewestBytes = std::numeric_limits<std::size_t>::max();
  const auto tryWith = [&](PngFilter filter, const Framebuffer* leftOut) {
    const PngRows trial{rows.picture, rows.area, rows.channels, filter, leftOut};
    if (const std::size_t bytes = sampledBytes(trial); bytes < fewestBytes) {
      fewestBytes = bytes;
      rows = trial;
    }
  };
  for (const PngFilter filter : {PngFilter::none, PngFilter::up, PngFilter::sub}) tryWith(filter, nullptr);
  if (before != nullptr) tryWith(rows.filter, before);
  return rows;
}

std::string deflatePng(const PngRows& rows, int effort) {
  std::string filtered;
  filterPng(rows, rows.area.top, rows.area.bottom, filtered);
  return deflated(filtered, effort);
}

}  // namespace heartloop
