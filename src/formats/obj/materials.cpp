#include "formats/obj/materials.h"

#include <fmt/core.h>
#include <heartloop/core/parse.h>

#include <sstream>

#include "core/unit.h"
#include "formats/obj/parser.h"
#include "formats/obj/text.h"

namespace heartloop {
namespace {

namespace fs = std::filesystem;

bool isThere(const fs::path& file) {
  std::error_code ignored;
  return fs::exists(file, ignored);
}

/// Models made on Windows name their files with backslashes, in any letter case, or by a path on the maker's disk.
fs::path findNamed(const fs::path& folder, std::string name) {
  std::ranges::replace(name, '\\', '/');
  fs::path file = folder / name;
  if (isThere(file)) return file;
  const std::string wanted = lowerCase(file.filename().native());
  for (const fs::path& place : {file.parent_path(), folder}) {
    std::error_code ignored;
    for (const fs::path& found : fs::directory_iterator(place.empty() ? "." : place, ignored)) {
      if (lowerCase(found.filename().native()) == wanted) return place / found.filename();
    }
  }
  return file;
}

ObjMaterial describe(const tinyobj::material_t& mtl, const fs::path& folder) {
  // The `illum` models that have a highlight, that mirror, and that refract.
  const bool shines = mtl.illum != 1;
  const bool mirrors = mtl.illum == 3 || (mtl.illum >= 5 && mtl.illum <= 8);
  const bool refracts = mtl.illum == 6 || mtl.illum == 7;

  ObjMaterial material{.color{heldToUnit(mtl.diffuse[0]), heldToUnit(mtl.diffuse[1]), heldToUnit(mtl.diffuse[2])}};
  if (!mtl.diffuse_texname.empty()) material.picture = findNamed(folder, std::string(trimmed(mtl.diffuse_texname)));
  material.repeat = {mtl.diffuse_texopt.scale[0], mtl.diffuse_texopt.scale[1]};
  const float gloss = heldToUnit(std::ranges::max(mtl.specular));
  if (shines && mtl.shininess > 0) material.specular = gloss;
  if (mirrors) material.reflect = gloss;
  material.shininess = float(std::clamp(mtl.shininess, 1.0, 1e4));
  material.opacity = heldToUnit(mtl.dissolve);
  if (refracts) material.ior = float(std::clamp(mtl.ior, 0.1, 10.0));
  return material;
}

/// Some versions of tinyobjloader keep only the first word of a name, and 3ds Max calls every material "Material #n".
/// So it is given each material's place in `names` for a name.
std::string withNumberedMaterials(std::string_view text, std::vector<std::string>& names) {
  std::string numbered;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of("\r\n"), text.size() - 1) + 1;
    const std::string_view line = trimmed(text.substr(0, end));
    text.remove_prefix(end);
    const bool isName = line.starts_with("newmtl ") || line.starts_with("newmtl\t");
    numbered += isName ? fmt::format("newmtl {}\n", names.size()) : fmt::format("{}\n", line);
    if (isName) names.emplace_back(trimmed(line.substr(std::size("newmtl"))));
  }
  return numbered;
}

}  // namespace

void MaterialLibrary::add(const fs::path& folder, std::string_view names) {
  if (!linesSeen_.emplace(names).second) return;
  const fs::path whole = findNamed(folder, std::string(names));
  const std::string lowered = lowerCase(names);
  if (isThere(whole) || lowered.find(".mtl") == lowered.rfind(".mtl")) return read(whole);
  std::istringstream words{std::string(names)};
  for (std::string name; words >> name;) read(findNamed(folder, name));
}

void MaterialLibrary::read(const fs::path& file) {
  if (options_.noteSource) options_.noteSource(file);
  try {
    ObjText text(file, ObjLimits::maxMtlBytes);
    std::vector<std::string> names;
    std::istringstream stream(withNumberedMaterials(std::string(std::istreambuf_iterator(&text), {}), names));
    std::map<std::string, int> places;
    std::vector<tinyobj::material_t> found;
    std::string remarks;
    tinyobj::LoadMtl(&places, &found, &stream, &remarks, &remarks);
    for (std::size_t i = 0; i < names.size(); ++i) {
      materials_.emplace(names[i], describe(found.at(places.at(std::to_string(i))), file.parent_path()));
    }
  } catch (const Error& error) {
    if (options_.warn) options_.warn(fmt::format("{}; the mesh is drawn without its materials", error.what()));
  }
}

ObjMaterial MaterialLibrary::find(const std::string& name) const {
  const auto found = materials_.find(name);
  return found == materials_.end() ? ObjMaterial{} : found->second;
}

}  // namespace heartloop
