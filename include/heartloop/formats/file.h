/// Reading a file that the user named.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

namespace heartloop {

/// All of its bytes. Throws an Error that names the file if it cannot be read, holds more than `maxBytes`, or is not
/// a regular file: a pipe or a device might never end. `label`, such as "the font ", goes before the name.
[[nodiscard]] std::string readFile(const std::filesystem::path& file, std::int64_t maxBytes,
                                   std::string_view label = {});

/// The text after its byte order mark, if it has one. Throws an Error that leaves naming the file to the caller if the
/// mark is that of UTF-16.
[[nodiscard]] std::string_view withoutByteOrderMark(std::string_view text);

}  // namespace heartloop
