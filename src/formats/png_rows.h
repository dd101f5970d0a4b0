/// A quick way through the PNGs that frames come in: 8-bit RGB or RGBA, not interlaced. libspng reads those too, but
/// takes longer over them than making the whole GIF does.
#pragma once

#include <heartloop/core/framebuffer.h>

#include <string>

namespace heartloop {

inline constexpr std::string_view pngSignature = "\x89PNG\r\n\x1a\n";

/// Fills `picture` from a file's inflated `rows`, each a filter's number and then `channels` bytes a pixel, with 16
/// spare bytes after the last. Alpha is not multiplied in. Returns false if a filter is unknown.
[[nodiscard]] bool unfilterPng(const std::uint8_t* rows, int channels, Framebuffer& picture);

/// The rows that a file holds for `picture`, before they are deflated.
[[nodiscard]] std::string filterPng(const Framebuffer& picture, int channels);

}  // namespace heartloop
