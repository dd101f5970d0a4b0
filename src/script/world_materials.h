/// What a scene covers its solids with: materials, and the textures in them.
#pragma once

#include <heartloop/world/world.h>

#include "script/table.h"

namespace heartloop {

/// Their constructors' names, but for `image`, which 2D has too.
[[nodiscard]] std::vector<std::string_view> textureKinds();

/// Whether the constructor `kind` makes one.
[[nodiscard]] bool isTexture(std::string_view kind);

/// A number above 0.
[[nodiscard]] float readSize(const Value& value, float fallback);

/// A PNG or a JPEG, from the scene's FileCache.
[[nodiscard]] std::shared_ptr<const world::Bitmap> loadBitmap(FileCache& files, const std::filesystem::path& file);

/// Reads the materials of one world. Nodes that name the same table or string mostly share one, read once.
class MaterialReader {
 public:
  [[nodiscard]] std::shared_ptr<const world::Material> read(const Value& value);
  [[nodiscard]] world::Texture readTexture(const Value& value, const world::Texture& fallback);

 private:
  struct Known {
    const void* identity = nullptr;
    std::shared_ptr<const world::Material> material;
  };

  /// Each has one place, by its address, and gives way to the next that wants it.
  std::array<Known, 251> known_;

  /// These are all kept, as a `drawing` takes long to read.
  std::unordered_map<const void*, world::Texture> textures_;
};

}  // namespace heartloop
