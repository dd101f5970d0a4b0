#include <fmt/core.h>
#include <heartloop/core/error.h>
#include <turbojpeg.h>

#include "core/alpha.h"
#include "core/owned.h"
#include "formats/decoders.h"

namespace heartloop {
namespace {

struct JpegParts {
  std::string_view exif;   ///< The block that a camera adds. Empty if there is none.
  std::string profile;     ///< Of its colours. It may be cut into several segments.
  std::string_view scans;  ///< From where the picture starts to the end of the file.
};

/// Walks the segments before the picture, and passes over stray bytes between them.
JpegParts partsOf(std::string_view jpeg) {
  constexpr std::string_view label("Exif\0\0", 6);
  constexpr std::string_view profileLabel("ICC_PROFILE\0", 12);
  constexpr std::size_t beforeProfile = profileLabel.size() + 2;
  JpegParts parts;
  for (std::size_t at = 2; at + 4 <= jpeg.size();) {
    const char marker = jpeg[at + 1];
    if (jpeg[at] != '\xff' || marker == '\xff' || marker == '\0') {
      ++at;
      continue;
    }
    if (marker == '\xda') return {parts.exif, parts.profile, jpeg.substr(at)};
    const std::size_t length = std::uint8_t(jpeg[at + 2]) << 8 | std::uint8_t(jpeg[at + 3]);
    const std::string_view content = jpeg.substr(at + 4, length - 2);
    if (marker == '\xe1' && content.starts_with(label) && parts.exif.empty()) parts.exif = content.substr(label.size());
    if (marker == '\xe2' && content.starts_with(profileLabel) && content.size() > beforeProfile) {
      parts.profile += content.substr(beforeProfile);
    }
    at += 2 + length;
  }
  return parts;
}

/// Some cameras and editors bend the standard in ways that spoil no pixel.
bool isHarmless(std::string_view warning) {
  return std::ranges::any_of(std::array{"extraneous bytes", "Invalid SOS parameters", "JFIF revision"},
                             [&](const char* words) { return warning.find(words) != std::string_view::npos; });
}

/// Print files store how much light each of the inks C, M, Y and K lets through, so K dims as an alpha would.
Pixel fromInks(std::uint32_t inks) { return premultiplied(swapRedAndBlue(inks)); }

}  // namespace

Framebuffer decodeJpeg(std::string_view bytes, Framebuffer picture) {
  const auto jpeg = owned<tjDestroy>(tjInitDecompress());
  const auto check = [&](int status) {
    if (status == 0) return;
    const std::string_view cause = tjGetErrorStr2(jpeg.get());
    if (isHarmless(cause)) return;
    throw Error(cause.starts_with("Premature end") ? "the JPEG is cut off"
                                                   : fmt::format("the JPEG is damaged or of a rare kind ({})", cause));
  };
  const auto* data = reinterpret_cast<const unsigned char*>(bytes.data());
  Size size;
  int subsampling = 0;
  int space = 0;
  check(tjDecompressHeader3(jpeg.get(), data, bytes.size(), &size.width, &size.height, &subsampling, &space));
  if (size.area() == 0) throw Error("the JPEG is cut off");

  if (picture.size() != size) picture = Framebuffer(size);
  const bool inks = space == TJCS_CMYK || space == TJCS_YCCK;
  const auto decode = [&](int flags) {
    const int status = tjDecompress2(
        jpeg.get(), data, bytes.size(), reinterpret_cast<unsigned char*>(picture.row(0).data()), size.width,
        int(picture.stride() * sizeof(Pixel)), size.height, inks ? TJPF_CMYK : TJPF_BGRA, flags | TJFLAG_LIMITSCANS);
    check(status);
    return status == 0;
  };
  const JpegParts parts = partsOf(bytes);
  if (!decode(TJFLAG_STOPONWARNING)) {
    // Only the first warning is reported, so a harmless one would hide a missing end.
    if (parts.scans.find("\xff\xd9") == std::string_view::npos) throw Error("the JPEG is cut off");
    decode(0);
  }
  const Channels channels = inks ? Channels::cmyk : space == TJCS_GRAY ? Channels::grey : Channels::rgb;
  const bool converted = convertToSrgb(picture, parts.profile, channels);
  for (int y = 0; inks && y < size.height; ++y) {
    for (Pixel& pixel : picture.row(y)) pixel = (converted ? pixel : fromInks(pixel)) | 0xff000000;
  }
  return turnedUpright(std::move(picture), parts.exif);
}

}  // namespace heartloop
