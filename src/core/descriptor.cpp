#include <heartloop/core/descriptor.h>
#include <unistd.h>

#include <cerrno>

namespace heartloop {

bool Descriptor::close() { return number_ < 0 || ::close(std::exchange(number_, -1)) == 0; }

bool Descriptor::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t written = ::write(number_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) bytes.remove_prefix(written);
  }
  return true;
}

bool Descriptor::read(void* bytes, std::size_t count, std::size_t offset) const {
  for (std::size_t done = 0; done < count;) {
    const ssize_t got = pread(number_, static_cast<char*>(bytes) + done, count - done, off_t(offset + done));
    if (got == 0) errno = ENODATA;
    if (got <= 0 && errno != EINTR) return false;
    if (got > 0) done += got;
  }
  return true;
}

}  // namespace heartloop
