#include <fmt/core.h>
#include <heartloop/core/error.h>
#include <heartloop/formats/format.h>
#include <heartloop/formats/picture_file.h>
#include <spng.h>

#include <cstring>
#include <vector>

#include "formats/alpha.h"
#include "formats/decoders.h"

namespace heartloop {
namespace {

using PngContext = std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)>;

PngContext newPngContext(int flags) {
  PngContext context(spng_ctx_new(flags), spng_ctx_free);
  if (!context) throw std::bad_alloc();
  return context;
}

void checkPng(int status) {
  if (status == SPNG_IO_EOF || status == SPNG_EOF) throw Error("the PNG is cut off");
  if (status != SPNG_OK && status != SPNG_EOI)
    throw Error(fmt::format("the PNG is damaged ({})", spng_strerror(status)));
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

Framebuffer decodePng(std::string_view bytes) {
  const PngContext png = newPngContext(SPNG_CTX_IGNORE_ADLER32);  // The chunks' own checksums cover the same bytes.
  constexpr std::size_t maxTextBytes = 64 << 20;
  spng_set_chunk_limits(png.get(), maxTextBytes, maxTextBytes);
  spng_set_png_buffer(png.get(), bytes.data(), bytes.size());
  spng_ihdr header{};
  checkPng(spng_get_ihdr(png.get(), &header));
  Framebuffer picture({int(header.width), int(header.height)});

  checkPng(spng_decode_image(png.get(), nullptr, 0, SPNG_FMT_RGBA8, SPNG_DECODE_TRNS | SPNG_DECODE_PROGRESSIVE));
  for (spng_row_info next{}; spng_get_row_info(png.get(), &next) == SPNG_OK;) {
    const std::span<Pixel> row = picture.row(int(next.row_num));
    checkPng(spng_decode_row(png.get(), row.data(), row.size_bytes()));
  }
  for (int y = 0; y < picture.height(); ++y) {
    for (Pixel& pixel : picture.row(y)) {
      pixel = swapRedAndBlue(pixel);
      if (pixel >> 24 != 255) pixel = premultiplied(pixel);
    }
  }
  spng_exif exif{};
  spng_get_exif(png.get(), &exif);
  return turnedUpright(std::move(picture), {exif.data, exif.length});
}

std::string encodePng(const Framebuffer& picture) {
  std::string bytes;
  const PngContext png = newPngContext(SPNG_CTX_ENCODER);
  const auto append = [](spng_ctx*, void* file, void* data, std::size_t count) {
    static_cast<std::string*>(file)->append(static_cast<const char*>(data), count);
    return 0;
  };
  spng_set_png_stream(png.get(), append, &bytes);

  const int channels = needsAlpha(picture) ? 4 : 3;
  spng_ihdr header{};
  header.width = picture.width();
  header.height = picture.height();
  header.bit_depth = 8;
  header.color_type = channels == 3 ? SPNG_COLOR_TYPE_TRUECOLOR : SPNG_COLOR_TYPE_TRUECOLOR_ALPHA;
  spng_set_ihdr(png.get(), &header);
  spng_set_option(png.get(), SPNG_IMG_COMPRESSION_LEVEL, 3);
  spng_set_option(png.get(), SPNG_FILTER_CHOICE, SPNG_FILTER_CHOICE_UP);
  checkPng(spng_encode_image(png.get(), nullptr, 0, SPNG_FMT_PNG, SPNG_ENCODE_PROGRESSIVE | SPNG_ENCODE_FINALIZE));

  std::vector<std::uint8_t> row(std::size_t(channels) * picture.width() + 1);
  for (int y = 0; y < picture.height(); ++y) {
    std::uint8_t* next = row.data();
    for (const Pixel pixel : picture.row(y)) {
      const std::uint32_t word = swapRedAndBlue(straightened(pixel));
      std::memcpy(next, &word, sizeof word);
      next += channels;
    }
    checkPng(spng_encode_row(png.get(), row.data(), row.size() - 1));
  }
  return bytes;
}

Format pngFormat() { return {.extension = ".png", .open = openEncoder<PngEncoder>, .moves = false, .lossy = false}; }

}  // namespace heartloop
