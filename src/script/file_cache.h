/// The files that a scene names, found and loaded once for all its frames.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <set>
#include <typeindex>
#include <vector>

#include "core/cache.h"

namespace heartloop {

/// Several threads may share one.
class FileCache {
 public:
  /// Loaded files are forgotten past this many bytes, so that a new picture in each frame takes bounded memory.
  static constexpr std::size_t capacity = std::size_t{1} << 30;

  static constexpr std::size_t maxFiles = 100'000;

  /// Names are looked for beside `scene` and then, if that is a link, beside its target. Those that the user typed are
  /// looked for in the current folder.
  FileCache(const std::filesystem::path& scene, std::set<std::string, std::less<>> typedNames);

  [[nodiscard]] std::filesystem::path locate(std::string_view name) const;

  /// Adds `file` to `sources`, whether or not it exists. Returns a name that is the same however it was spelt.
  std::string watch(const std::filesystem::path& file);
  [[nodiscard]] std::vector<std::filesystem::path> sources() const;

  /// The Loaded that `load(file)` returns. One file may be held as several types. `bytes(loaded)` is roughly its size.
  template <class Loaded, class Load, class Bytes>
  std::shared_ptr<const Loaded> get(const std::filesystem::path& file, const Load& load, const Bytes& bytes) {
    // Made in place, as a Loaded may be immovable.
    const auto make = [&] { return std::shared_ptr<const Loaded>(new Loaded(load(file))); };
    const auto weigh = [&](const auto& made) { return std::size_t(bytes(*static_cast<const Loaded*>(made.get()))); };
    return std::static_pointer_cast<const Loaded>(loaded_.get({typeid(Loaded), watch(file)}, make, weigh));
  }

 private:
  std::filesystem::path folder_;
  std::optional<std::filesystem::path> targetFolder_;
  std::set<std::string, std::less<>> typedNames_;
  Cache<std::pair<std::type_index, std::string>, void> loaded_{capacity};
  mutable std::mutex mutex_;
  std::map<std::string, std::string> trueNames_;  ///< Of the sources.
};

}  // namespace heartloop
