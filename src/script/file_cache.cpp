#include "script/file_cache.h"

#include <fmt/core.h>
#include <heartloop/core/error.h>

#include <climits>

namespace heartloop {

FileCache::FileCache(const std::filesystem::path& scene, std::set<std::string, std::less<>> typedNames)
    : folder_(scene.parent_path()), typedNames_(std::move(typedNames)) {
  if (is_symlink(scene)) targetFolder_ = weakly_canonical(scene).parent_path();
}

std::filesystem::path FileCache::locate(std::string_view name) const {
  if (name.size() > PATH_MAX) throw Error("the file's name is too long");
  if (typedNames_.contains(name)) return name;
  std::error_code unreachable;
  return targetFolder_ && !exists(folder_ / name, unreachable) ? *targetFolder_ / name : folder_ / name;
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
