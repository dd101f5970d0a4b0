#include <fcntl.h>
#include <fmt/core.h>
#include <heartloop/core/error.h>
#include <heartloop/formats/output_file.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstring>

namespace heartloop {

OutputFile::OutputFile(std::filesystem::path file) : name_(std::move(file)), destination_(name_) {
  struct stat old {};
  replacesAnother_ = stat(name_.c_str(), &old) == 0;
  check(replacesAnother_ || errno == ENOENT);
  if (replacesAnother_) {
    if (!S_ISREG(old.st_mode)) fail(S_ISDIR(old.st_mode) ? "it is a folder" : "it is not a regular file");
    check(access(name_.c_str(), W_OK) == 0);
  }
  while (is_symlink(destination_)) destination_ = destination_.parent_path() / read_symlink(destination_);
  const std::filesystem::path folder = destination_.has_parent_path() ? destination_.parent_path() : ".";
  if (!is_directory(folder)) fail(fmt::format("there is no folder {}", folder.string()));

  std::uint64_t chance = 0;
  check(getentropy(&chance, sizeof chance) == 0);
  temporary_ = folder / fmt::format(".heartloop-{:016x}", chance);

  // A file with no name leaves nothing behind even after kill -9, but network file systems have none.
  constexpr mode_t anyone = 0666;
  descriptor_ = Descriptor(open(folder.c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, anyone));
  if (!descriptor_) {
    descriptor_ = Descriptor(open(temporary_.c_str(), O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, anyone));
    check(bool(descriptor_));
    temporaryExists_ = true;
  }
  if (replacesAnother_) fchmod(descriptor_.number(), old.st_mode & ACCESSPERMS);  // A FAT drive may refuse.
}

OutputFile::~OutputFile() {
  if (temporaryExists_) unlink(temporary_.c_str());
}

void OutputFile::write(std::string_view bytes) { check(descriptor_.write(bytes)); }

void OutputFile::overwrite(std::size_t offset, std::string_view bytes) {
  check(pwrite(descriptor_.number(), bytes.data(), bytes.size(), off_t(offset)) == std::ssize(bytes));
}

std::int64_t OutputFile::size() const {
  struct stat status {};
  check(fstat(descriptor_.number(), &status) == 0);
  return status.st_size;
}

void OutputFile::close() {
  if (!descriptor_) return;
  if (replacesAnother_) check(fdatasync(descriptor_.number()) == 0);  // Or a power cut could lose both files.
  if (!temporaryExists_) {
    const std::string nameless = fmt::format("/proc/self/fd/{}", descriptor_.number());
    check(linkat(AT_FDCWD, nameless.c_str(), AT_FDCWD, temporary_.c_str(), AT_SYMLINK_FOLLOW) == 0);
    temporaryExists_ = true;
  }
  check(descriptor_.close());
}

void OutputFile::commit() {
  close();
  check(rename(temporary_.c_str(), destination_.c_str()) == 0);
  temporaryExists_ = false;
}

void OutputFile::fail(std::string_view cause) const {
  throw Error(fmt::format("cannot write {}: {}", name_.string(), cause));
}

void OutputFile::check(bool succeeded) const {
  if (!succeeded) fail(std::strerror(errno));
}

}  // namespace heartloop
