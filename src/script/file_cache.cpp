#include "script/file_cache.h"

#include <fmt/core.h>
#include <heartloop/core/error.h>

#include <climits>

namespace heartloop {

FileCache::FileCache(std::filesystem::path folder, std::set<std::string, std::less<>> typedNames)
    : folder_(std::move(folder)), typedNames_(std::move(typedNames)) {}

std::filesystem::path FileCache::locate(std::string_view name) const {
  if (name.size() > PATH_MAX) throw Error("the file's name is too long");
  return typedNames_.contains(name) ? name : folder_ / name;
}

std::string FileCache::watch(const std::filesystem::path& file) {
  const std::scoped_lock lock(mutex_);
  if (const auto known = trueNames_.find(file.native()); known != trueNames_.end()) return known->second;
  if (trueNames_.size() == maxFiles) throw Error(fmt::format("the scene is past its limit of {} files", maxFiles));
  std::error_code missing;
  const std::filesystem::path trueName = std::filesystem::canonical(file, missing);
  return trueNames_[file] = missing ? file : trueName;
}

std::vector<std::filesystem::path> FileCache::sources() const {
  const std::scoped_lock lock(mutex_);
  std::vector<std::filesystem::path> files;
  for (const auto& [name, trueName] : trueNames_) files.emplace_back(name);
  return files;
}

}  // namespace heartloop
