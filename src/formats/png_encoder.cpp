#include <heartloop/formats/format.h>
#include <heartloop/formats/picture_file.h>

#include "core/alpha.h"
#include "formats/png_chunks.h"

namespace heartloop {
namespace {

class PngEncoder final : public Encoder {
 public:
  PngEncoder(OutputFile& file, const Clip& /*clip*/) : file_(file) {}

  Remainder add(const Framebuffer& frame) override {
    file_.write(encodePng(frame));
    return {};
  }

  void finish() override {}

 private:
  OutputFile& file_;
};

}  // namespace

std::string encodePng(const Framebuffer& picture) {
  constexpr int effort = 4;
  const int channels = isOpaque(picture, picture.bounds()) ? 3 : 4;
  const PngRows rows = bestLayout({&picture, picture.bounds(), channels});
  return pngOpening(picture.size(), channels) + pngChunk("IDAT", deflatePng(rows, effort)) + pngChunk("IEND", "");
}

Format pngFormat() { return {.extension = ".png", .open = openEncoder<PngEncoder>, .moves = false, .lossy = false}; }

}  // namespace heartloop
