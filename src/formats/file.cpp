#include <fcntl.h>
#include <fmt/core.h>
#include <heartloop/core/descriptor.h>
#include <heartloop/core/error.h>
#include <heartloop/formats/byte_count.h>
#include <heartloop/formats/file.h>
#include <sys/stat.h>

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

std::string_view withoutByteOrderMark(std::string_view text) {
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) {
    throw Error("the file is saved as UTF-16; save it as UTF-8");
  }
  return text.substr(text.starts_with("\xef\xbb\xbf") ? 3 : 0);
}

}  // namespace heartloop
