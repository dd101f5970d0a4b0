#include "play/window/file_watch.h"

#include <fmt/core.h>
#include <heartloop/core/error.h>
#include <sys/inotify.h>
#include <unistd.h>

#include <cstring>

namespace heartloop {

void FileWatch::add(const std::vector<std::filesystem::path>& files) {
  for (const std::filesystem::path& file : files) {
    if (!added_.insert(file).second) continue;
    if (!addName(std::filesystem::absolute(file))) added_.erase(file);
    std::error_code missing;
    const std::filesystem::path target = std::filesystem::canonical(file, missing);
    if (!missing) addName(target);
  }
}

bool FileWatch::addName(const std::filesystem::path& file) {
  if (!inotify_) inotify_ = Descriptor(inotify_init1(IN_CLOEXEC | IN_NONBLOCK));
  const int folder =
      inotify_ ? inotify_add_watch(descriptor(), file.parent_path().c_str(), IN_CLOSE_WRITE | IN_MOVED_TO) : -1;
  if (folder >= 0) {
    names_.emplace(folder, file.filename());
  } else if (errno != ENOENT) {
    throw Error(fmt::format("cannot watch {} for changes: {}", file.string(), std::strerror(errno)));
  }
  return folder >= 0;
}

void FileWatch::clear() {
  added_.clear();
  names_.clear();
}

FileWatch::Change FileWatch::read() {
  Change change = Change::none;
  alignas(inotify_event) char buffer[4096];
  for (ssize_t length = 0; (length = ::read(descriptor(), buffer, sizeof buffer)) > 0;) {
    for (const char* next = buffer; next < buffer + length;) {
      const auto* event = reinterpret_cast<const inotify_event*>(next);
      next += sizeof *event + event->len;
      // With no name, a folder has gone or events were lost, so anything may have changed.
      if (event->len == 0) added_.clear();
      const bool watched = event->len == 0 || names_.contains({event->wd, event->name});
      change = std::max(change, watched ? Change::file : Change::neighbour);
    }
  }
  return change;
}

}  // namespace heartloop
