#include <heartloop/core/parallel.h>
#include <lcms2.h>

#include <array>
#include <cstdlib>

#include "core/owned.h"
#include "formats/decoders.h"

namespace heartloop {
namespace {

/// How lcms names the layout of decoded pixels. A grey one has its value in the first of its four bytes.
cmsUInt32Number layoutOf(Channels channels) {
  if (channels == Channels::cmyk) return TYPE_CMYK_8_REV;
  return channels == Channels::grey ? TYPE_GRAY_8 | EXTRA_SH(3) : TYPE_BGRA_8;
}

/// Most profiles are some maker's sRGB, and converting from those would only cost time and add rounding.
bool changesNothing(cmsHTRANSFORM transform) {
  constexpr std::array<Pixel, 7> probes{0x202020, 0x808080, 0xe0e0e0, 0xe04040, 0x40e040, 0x4040e0, 0xc08040};
  std::array results = probes;
  cmsDoTransform(transform, results.data(), results.data(), results.size());
  return std::ranges::equal(std::as_bytes(std::span(probes)), std::as_bytes(std::span(results)),
                            [](std::byte a, std::byte b) { return std::abs(int(a) - int(b)) <= 1; });
}

}  // namespace

bool convertToSrgb(Framebuffer& picture, std::string_view profile, Channels channels) {
  if (profile.empty()) return false;
  const Owned<void, cmsCloseProfile> own(cmsOpenProfileFromMem(profile.data(), profile.size()));
  if (!own) return false;
  const auto srgb = owned<cmsCloseProfile>(cmsCreate_sRGBProfile());
  const Owned<void, cmsDeleteTransform> transform(
      cmsCreateTransform(own.get(), layoutOf(channels), srgb.get(), TYPE_BGRA_8, INTENT_PERCEPTUAL, cmsFLAGS_NOCACHE));
  if (!transform || (channels == Channels::rgb && changesNothing(transform.get()))) return false;
  parallelFor(picture.height(), [&](int y) {
    cmsDoTransform(transform.get(), picture.row(y).data(), picture.row(y).data(), picture.width());
  });
  return true;
}

}  // namespace heartloop
