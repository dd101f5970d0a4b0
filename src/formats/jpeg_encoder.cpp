#include <heartloop/formats/format.h>
#include <turbojpeg.h>

#include <cmath>

#include "core/alpha.h"
#include "core/owned.h"

namespace heartloop {
namespace {

class JpegEncoder final : public Encoder {
 public:
  JpegEncoder(OutputFile& file, const Clip& clip) : file_(file), clip_(clip) {}

  Remainder add(const Framebuffer& frame) override {
    const auto onMatte = [&](Pixel pixel) { return over(pixel, clip_.matte); };
    Framebuffer flat(frame.size());
    for (int y = 0; y < frame.height(); ++y) convertTranslucent(frame.row(y), flat.row(y).data(), onMatte);

    // Drawn edges ring sooner than a photo's, so the default quality becomes libjpeg's 85. Colour keeps its full
    // resolution, or a red outline would smear.
    const int quality = int(std::lround(10 * std::sqrt(clip_.quality)));
    const auto jpeg = owned<tjDestroy>(tjInitCompress());
    unsigned char* bytes = nullptr;
    unsigned long count = 0;
    const int status = tjCompress2(jpeg.get(), reinterpret_cast<const unsigned char*>(flat.row(0).data()), flat.width(),
                                   int(flat.stride() * sizeof(Pixel)), flat.height(), TJPF_BGRX, &bytes, &count,
                                   TJSAMP_444, quality, TJFLAG_ACCURATEDCT);
    const auto written = owned<tjFree>(bytes);
    if (status != 0) file_.fail(tjGetErrorStr2(jpeg.get()));
    file_.write({reinterpret_cast<const char*>(written.get()), count});
    return {};
  }

  void finish() override {}

 private:
  OutputFile& file_;
  Clip clip_;
};

}  // namespace

Format jpegFormat() {
  return {.extension = ".jpg", .alias = ".jpeg", .open = openEncoder<JpegEncoder>, .moves = false};
}

}  // namespace heartloop
