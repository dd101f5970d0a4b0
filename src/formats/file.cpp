#include <fcntl.h>
#include <fmt/core.h>
#include <heartloop/core/descriptor.h>
#include <heartloop/core/error.h>
#include <heartloop/core/parse.h>
#include <heartloop/formats/file.h>
#include <sys/stat.h>

#include <array>
#include <charconv>
#include <cmath>
#include <cstring>

namespace heartloop {

std::string readFile(const std::filesystem::path& file, std::int64_t maxBytes, std::string_view label) {
  const auto failure = [&](std::string_view cause) {
    return Error(fmt::format("cannot read {}{}: {}", label, file.string(), cause));
  };
  struct stat status {};
  if (stat(file.c_str(), &status) != 0) throw failure(std::strerror(errno));
  if (S_ISDIR(status.st_mode)) throw failure("it is a folder");
  if (!S_ISREG(status.st_mode)) throw failure("it is not a regular file");

  // An editor may have put another file at that name since, so the size is that of the one that is open.
  const Descriptor input(open(file.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  if (!input || fstat(input.number(), &status) != 0) throw failure(std::strerror(errno));
  if (status.st_size > maxBytes)
    throw failure(fmt::format("it is larger than the limit of {}", describeBytes(maxBytes)));
  std::string bytes(status.st_size, '\0');
  if (!input.read(bytes.data(), bytes.size(), 0)) throw failure(std::strerror(errno));
  return bytes;
}

std::string describeBytes(std::int64_t bytes) {
  if (bytes < 1000) return fmt::format("{} bytes", bytes);
  constexpr std::array units{"kB", "MB", "GB"};
  std::size_t unit = 0;
  double count = double(bytes) / 1000;
  for (; count >= 999.95 && unit + 1 < units.size(); ++unit) count /= 1000;
  return fmt::format("{:g} {}", std::round(count * 10) / 10, units[unit]);
}

std::int64_t parseBytes(std::string_view text) {
  using Unit = std::pair<std::string_view, double>;
  static constexpr Unit units[] = {{"", 1},     {"b", 1},         {"k", 1e3}, {"kb", 1e3}, {"kib", 1 << 10}, {"m", 1e6},
                                   {"mb", 1e6}, {"mib", 1 << 20}, {"g", 1e9}, {"gb", 1e9}, {"gib", 1 << 30}};
  const std::string typed = lowerCase(trimmed(text));
  double count = 0;
  const char* unit = std::from_chars(typed.data(), typed.data() + typed.size(), count).ptr;
  for (const auto& [name, size] : units) {
    if (trimmed(unit) == name && count * size >= 1 && count * size <= 1e12) return std::llround(count * size);
  }
  throw Error(fmt::format("'{}' is not a size from 1 byte to 1000 GB, such as 256000, 256k or 1.5MB", text));
}

}  // namespace heartloop
