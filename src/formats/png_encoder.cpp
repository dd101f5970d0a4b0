#include <heartloop/formats/format.h>
#include <heartloop/formats/picture_file.h>
#include <libdeflate.h>
#include <spng.h>

#include "core/owned.h"
#include "formats/alpha.h"
#include "formats/png_rows.h"

namespace heartloop {
namespace {

std::string bigEndian(std::size_t number) {
  return {char(number >> 24), char(number >> 16), char(number >> 8), char(number)};
}

std::string pngChunk(std::string_view type, std::string_view content) {
  std::string chunk = bigEndian(content.size()).append(type).append(content);
  return chunk += bigEndian(libdeflate_crc32(0, &chunk[4], chunk.size() - 4));
}

bool needsAlpha(const Framebuffer& picture) {
  for (int y = 0; y < picture.height(); ++y) {
    if (!isOpaque(picture.row(y))) return true;
  }
  return false;
}

class PngEncoder final : public Encoder {
 public:
  PngEncoder(OutputFile& file, const Clip& /*clip*/) : file_(file) {}
  void add(const Framebuffer& frame) override { file_.write(encodePng(frame)); }
  void finish() override {}

 private:
  OutputFile& file_;
};

}  // namespace

std::string encodePng(const Framebuffer& picture) {
  const bool alpha = needsAlpha(picture);
  const std::string rows = filterPng(picture, alpha ? 4 : 3);
  constexpr int effort = 4;
  const auto deflater = owned<libdeflate_free_compressor>(libdeflate_alloc_compressor(effort));
  const std::size_t room = libdeflate_zlib_compress_bound(deflater.get(), rows.size());
  const auto deflated = std::make_unique_for_overwrite<char[]>(room);
  const std::size_t used = libdeflate_zlib_compress(deflater.get(), rows.data(), rows.size(), deflated.get(), room);

  const char kind = alpha ? SPNG_COLOR_TYPE_TRUECOLOR_ALPHA : SPNG_COLOR_TYPE_TRUECOLOR;
  const std::string header = bigEndian(picture.width()) + bigEndian(picture.height()) + std::string{8, kind, 0, 0, 0};
  return std::string(pngSignature) + pngChunk("IHDR", header) + pngChunk("IDAT", {deflated.get(), used}) +
         pngChunk("IEND", "");
}

Format pngFormat() { return {.extension = ".png", .open = openEncoder<PngEncoder>, .moves = false, .lossy = false}; }

}  // namespace heartloop
