/// One decoder for each kind of picture. Their errors give the cause, and leave naming the file to the caller.
#pragma once

#include <heartloop/core/framebuffer.h>

namespace heartloop {

/// Each fills `picture` if it has the right size, or else a new one.
[[nodiscard]] Framebuffer decodePng(std::string_view bytes, Framebuffer picture);
[[nodiscard]] Framebuffer decodeJpeg(std::string_view bytes, Framebuffer picture);

enum class Channels { grey, rgb, cmyk };

/// Converts from the colours that an ICC `profile` describes, and leaves each pixel's fourth byte as it is. Returns
/// false if it has changed nothing: as browsers do, it passes over a profile that is damaged or does not fit the
/// `channels`.
bool convertToSrgb(Framebuffer& picture, std::string_view profile, Channels channels);

/// Turns and mirrors `stored` as the camera's `exif` block, from its TIFF header on, says that it should be shown.
[[nodiscard]] Framebuffer turnedUpright(Framebuffer stored, std::string_view exif);

}  // namespace heartloop
