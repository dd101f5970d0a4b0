/// Numbers of bytes, as people say and type them.
#pragma once

#include <cstdint>
#include <string>

namespace heartloop {

/// A size as people say it, in decimal units: "512 bytes", "127.4 kB", "1.5 MB".
[[nodiscard]] std::string describeBytes(std::int64_t bytes);

/// Reads `256000`, `256k`, `1.5MB` or `64KiB`, in any letter case. Throws an Error that says what it would accept.
[[nodiscard]] std::int64_t parseBytes(std::string_view text);

}  // namespace heartloop
