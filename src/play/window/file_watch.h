/// Notices when files are saved.
#pragma once

#include <heartloop/core/descriptor.h>

#include <filesystem>
#include <set>
#include <vector>

namespace heartloop {

/// It watches names in their folders, because many editors save by putting a new file in the old one's place.
class FileWatch {
 public:
  /// In rising order of interest.
  enum class Change { none, neighbour, file };

  /// Adds to the files that are watched. For a link, both it and its target are. Throws Error if the system has no
  /// watches to spare.
  void add(const std::vector<std::filesystem::path>& files);

  /// Forgets the files, but misses no save of one that is added again before the next read().
  void clear();

  /// Can be read when there is news. It is -1 until a file is added.
  [[nodiscard]] int descriptor() const { return inotify_.number(); }

  /// What has been saved since the last call. It does not wait.
  [[nodiscard]] Change read();

 private:
  /// False if its folder is missing.
  bool addName(const std::filesystem::path& file);

  Descriptor inotify_;
  std::set<std::filesystem::path> added_;
  std::set<std::pair<int, std::string>> names_;  ///< A folder's watch, and a name in it.
};

}  // namespace heartloop
