/// The materials of the MTL files that an OBJ file names.
#pragma once

#include <heartloop/formats/obj.h>

#include <map>
#include <set>

namespace heartloop {

class MaterialLibrary {
 public:
  explicit MaterialLibrary(const ObjOptions& options) : options_(options) {}

  /// Reads what an `mtllib` line names: one file, whose name may hold spaces, or several.
  void add(const std::filesystem::path& folder, std::string_view names);

  [[nodiscard]] ObjMaterial find(const std::string& name) const;

 private:
  void read(const std::filesystem::path& file);

  const ObjOptions& options_;
  std::set<std::string, std::less<>> linesSeen_;
  std::map<std::string, ObjMaterial> materials_;
};

}  // namespace heartloop
