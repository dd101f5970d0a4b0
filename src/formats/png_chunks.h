/// The parts of a file that PNG and APNG share.
#pragma once

#include <heartloop/core/framebuffer.h>

#include <string>

#include "formats/png_rows.h"

namespace heartloop {

/// Four bytes.
[[nodiscard]] std::string bigEndian(std::size_t number);

[[nodiscard]] std::string pngChunk(std::string_view type, std::string_view content);

/// The signature and the header, for 1, 3 or 4 `channels` of 8 bits.
[[nodiscard]] std::string pngOpening(Size size, int channels);

/// Finds the layout that deflates a picture best, from a sample of its rows. Flat art does best with no filter, shading
/// with one, and a still backdrop with its unchanged pixels left out, which is tried only if `rows` has a `before`.
[[nodiscard]] PngRows bestLayout(PngRows rows);

/// What IDAT holds, at one of libdeflate's levels.
[[nodiscard]] std::string deflatePng(const PngRows& rows, int effort);

}  // namespace heartloop
