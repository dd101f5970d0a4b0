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

enum class PngFilter : std::uint8_t { none, sub, up, average, paeth };

/// How a file lays out an area of a picture.
struct PngRows {
  const Framebuffer* picture;
  Rect area;
  int channels;                         ///< 3 or 4, or 1 for the indices that SharedPalette gives.
  PngFilter filter = PngFilter::none;   ///< Only `none`, `sub` and `up` are written.
  const Framebuffer* before = nullptr;  ///< If there is one, stretches that it already holds are left transparent.
};

/// Appends the rows from `top` up to `bottom`, as they are before they are deflated.
void filterPng(const PngRows& rows, int top, int bottom, std::string& bytes);

}  // namespace heartloop
