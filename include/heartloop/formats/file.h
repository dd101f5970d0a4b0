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

/// A size as people say it, in decimal units: "512 bytes", "127.4 kB", "1.5 MB".
[[nodiscard]] std::string describeBytes(std::int64_t bytes);

/// Reads `256000`, `256k`, `1.5MB` or `64KiB`, in any letter case. Throws an Error that says what it would accept.
[[nodiscard]] std::int64_t parseBytes(std::string_view text);

}  // namespace heartloop
