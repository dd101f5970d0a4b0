#include <fmt/core.h>
#include <heartloop/core/error.h>
#include <libdeflate.h>
#include <spng.h>

#include "core/alpha.h"
#include "core/owned.h"
#include "formats/decoders.h"
#include "formats/png_rows.h"

namespace heartloop {
namespace {

void checkPng(int status) {
  if (status == SPNG_IO_EOF || status == SPNG_EOF) throw Error("the PNG is cut off");
  if (status != SPNG_OK && status != SPNG_EOI)
    throw Error(fmt::format("the PNG is damaged ({})", spng_strerror(status)));
}

/// The contents of all the IDAT chunks.
std::string deflatedRows(std::string_view file) {
  std::string joined;
  for (std::size_t at = pngSignature.size(); at + 8 <= file.size();) {
    std::size_t length = 0;
    for (const char byte : file.substr(at, 4)) length = length << 8 | std::uint8_t(byte);
    if (file.substr(at + 4, 4) == "IDAT") joined += file.substr(at + 8, length);
    at += 12 + length;
  }
  return joined;
}

/// Returns false for any other kind of PNG, or a damaged one.
bool decodeCommonPng(spng_ctx* png, const spng_ihdr& header, std::string_view file, Framebuffer& picture) {
  const int channels = header.color_type == SPNG_COLOR_TYPE_TRUECOLOR ? 3 : 4;
  spng_trns colorKey{};
  if (header.bit_depth != 8 || header.interlace_method != SPNG_INTERLACE_NONE ||
      (header.color_type | SPNG_COLOR_TYPE_GRAYSCALE_ALPHA) != SPNG_COLOR_TYPE_TRUECOLOR_ALPHA ||
      spng_get_trns(png, &colorKey) != SPNG_ECHUNKAVAIL) {
    return false;
  }
  const std::string deflated = deflatedRows(file);
  const std::size_t bytes = (1 + std::size_t{header.width} * channels) * header.height;
  const auto rows = std::make_unique_for_overwrite<std::uint8_t[]>(bytes + 16);
  const auto inflater = owned<libdeflate_free_decompressor>(libdeflate_alloc_decompressor());
  return libdeflate_zlib_decompress(inflater.get(), deflated.data(), deflated.size(), rows.get(), bytes, nullptr) ==
             LIBDEFLATE_SUCCESS &&
         unfilterPng(rows.get(), channels, picture);
}

void decodeAnyPng(spng_ctx* png, Framebuffer& picture) {
  checkPng(spng_decode_image(png, nullptr, 0, SPNG_FMT_RGBA8, SPNG_DECODE_TRNS | SPNG_DECODE_PROGRESSIVE));
  for (spng_row_info next{}; spng_get_row_info(png, &next) == SPNG_OK;) {
    const std::span<Pixel> row = picture.row(int(next.row_num));
    checkPng(spng_decode_row(png, row.data(), row.size_bytes()));
  }
  for (int y = 0; y < picture.height(); ++y)
    std::ranges::transform(picture.row(y), picture.row(y).begin(), swapRedAndBlue);
}

}  // namespace

Framebuffer decodePng(std::string_view bytes, Framebuffer picture) {
  const auto png = owned<spng_ctx_free>(spng_ctx_new(0));
  constexpr std::size_t maxTextBytes = 64 << 20;
  spng_set_chunk_limits(png.get(), maxTextBytes, maxTextBytes);
  spng_set_png_buffer(png.get(), bytes.data(), bytes.size());
  spng_ihdr header{};
  checkPng(spng_get_ihdr(png.get(), &header));

  const Size size{int(header.width), int(header.height)};
  if (picture.size() != size) picture = Framebuffer(size);
  if (!decodeCommonPng(png.get(), header, bytes, picture)) decodeAnyPng(png.get(), picture);
  spng_iccp colors{};
  spng_get_iccp(png.get(), &colors);
  const bool grey = (header.color_type & SPNG_COLOR_TYPE_TRUECOLOR) == 0;
  convertToSrgb(picture, {colors.profile, colors.profile_len}, grey ? Channels::grey : Channels::rgb);
  for (int y = 0; y < picture.height(); ++y) {
    if (!isOpaque(picture.row(y))) std::ranges::transform(picture.row(y), picture.row(y).begin(), premultiplied);
  }
  spng_exif exif{};
  spng_get_exif(png.get(), &exif);
  return turnedUpright(std::move(picture), {exif.data, exif.length});
}

}  // namespace heartloop
