#include "script/file_cache.h"

namespace heartloop {

FileCache::FileCache(std::filesystem::path folder, std::set<std::string, std::less<>> typedNames)
    : folder_(std::move(folder)), typedNames_(std::move(typedNames)) {}

std::filesystem::path FileCache::locate(std::string_view name) const {
  return typedNames_.contains(name) ? name : folder_ / name;
}

void FileCache::watch(const std::filesystem::path& file) {
  const std::scoped_lock lock(mutex_);
  sources_.insert(file);
}

std::vector<std::filesystem::path> FileCache::sources() const {
  const std::scoped_lock lock(mutex_);
  return {sources_.begin(), sources_.end()};
}

}  // namespace heartloop
