/// Still pictures, in and out.
#pragma once

#include <heartloop/core/framebuffer.h>

#include <filesystem>
#include <string>

namespace heartloop {

inline constexpr std::int64_t maxPictureFileBytes = 1'000'000'000;

/// Reads a PNG or a JPEG, whatever its name ends in, upright and in sRGB. Throws an Error that names the file.
/// If `spare` has the right size, its memory is used.
[[nodiscard]] Framebuffer loadPicture(const std::filesystem::path& file, Framebuffer spare = {});

/// The same from a file's bytes.
[[nodiscard]] Framebuffer decodePicture(std::string_view bytes, Framebuffer spare = {});

/// The bytes of a PNG file, with alpha if any pixel needs it. Decoding them gives exactly `picture`.
[[nodiscard]] std::string encodePng(const Framebuffer& picture);

/// Replaces `file` only once the PNG is complete.
void savePng(const Framebuffer& picture, const std::filesystem::path& file);

}  // namespace heartloop
