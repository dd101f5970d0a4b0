#include <fmt/core.h>
#include <heartloop/core/parse.h>
#include <heartloop/formats/obj.h>

#include <istream>
#include <span>

#include "formats/obj/faces.h"
#include "formats/obj/materials.h"
#include "formats/obj/parser.h"
#include "formats/obj/text.h"

namespace heartloop {
namespace {

/// Gathers what tinyobjloader finds, and refuses what it would read as zeros. Its simpler interface cannot be used:
/// that one names no lines, cuts concave faces wrongly, and counts a face's corners in a byte.
class ObjReader : tinyobj::MaterialReader {
 public:
  ObjReader(const std::filesystem::path& file, const ObjOptions& options)
      : text_(file, ObjLimits::maxBytes), library_(options) {}

  ObjFaces readFaces() {
    tinyobj::callback_t on;
    on.vertex_cb = [](void* reader, double x, double y, double z, double /*w*/) {
      self(reader).addNumbers(self(reader).obj_.positions, {x, y, z}, 3);
    };
    on.normal_cb = [](void* reader, double x, double y, double z) {
      const glm::dvec3 normal(x, y, z);
      self(reader).addNumbers(self(reader).obj_.normals, Vec3(normal / std::max(glm::length(normal), 1e-300)), 0);
    };
    on.texcoord_cb = [](void* reader, double u, double v, double /*w*/) {
      self(reader).addNumbers(self(reader).obj_.uvs, {u, v}, 0);
    };
    on.index_cb = [](void* reader, tinyobj::index_t* corners, int count) { self(reader).addFace(corners, count); };
    on.usemtl_cb = [](void* reader, const char* name, int /*place*/) { self(reader).useMaterial(name); };
    std::istream stream(&text_);
    tinyobj::LoadObjWithCallback(stream, on, this, this);

    positions_.check(text_, obj_.positions.size());
    uvs_.check(text_, obj_.uvs.size());
    normals_.check(text_, obj_.normals.size());
    if (obj_.faces.empty()) {
      const bool isObj = !obj_.positions.empty();
      throw Error(fmt::format("{} {}", text_.file().string(),
                              isObj ? "has vertices but no faces; is it cut off?" : "is not a Wavefront OBJ file"));
    }
    return std::move(obj_);
  }

  [[nodiscard]] std::vector<ObjMaterial> materials() const {
    std::vector<ObjMaterial> materials(materialPlaces_.size());
    for (const auto& [name, place] : materialPlaces_) materials[place] = library_.find(name);
    return materials;
  }

 private:
  /// The indices into one list. A face may come before its vertices, so they are checked at the end.
  struct Indices {
    std::string_view noun;
    std::uint32_t highest = 0;
    std::size_t placeOfHighest = 0;

    /// A negative index counts back from the `count` so far.
    std::uint32_t resolve(const ObjText& text, int index, std::size_t count) {
      if (index < 0 && -std::int64_t{index} > std::int64_t(count)) text.fail(missing(index, count));
      const auto resolved = std::uint32_t(index < 0 ? count + 1 + index : index);
      if (resolved > highest) *this = {noun, resolved, text.place()};
      return resolved;
    }

    void check(const ObjText& text, std::size_t count) const {
      if (highest > count) text.failAt(placeOfHighest, missing(highest, count));
    }

    [[nodiscard]] std::string missing(std::int64_t index, std::size_t count) const {
      return fmt::format("a face uses {} {}, but there are {}", noun, index, count);
    }
  };

  static ObjReader& self(void* reader) { return *static_cast<ObjReader*>(reader); }

  /// An `mtllib` line.
  bool operator()(const std::string& /*firstWord*/, std::vector<tinyobj::material_t>* /*materials*/,
                  std::map<std::string, int>* /*places*/, std::string* /*warning*/, std::string* /*error*/) override {
    library_.add(text_.file().parent_path(), text_.arguments());
    return false;  // Or it would skip a later line that starts with the same word.
  }

  [[nodiscard]] std::string_view uncommented() const {
    const std::string_view arguments = text_.arguments();
    return arguments.substr(0, arguments.find('#'));
  }

  /// How many words the latest line has, or 0 if it holds anything but `marks` and runs of up to `mostDigits` digits.
  [[nodiscard]] int countNumbers(std::string_view marks, int mostDigits) const {
    int count = 0;
    int digits = 0;
    bool inWord = false;
    for (const char letter : uncommented()) {
      const bool isSpace = letter == ' ' || letter == '\t';
      digits = letter >= '0' && letter <= '9' ? digits + 1 : 0;
      if (digits > mostDigits || (digits == 0 && !isSpace && std::ranges::count(marks, letter) == 0)) return 0;
      count += int(!isSpace && !inWord);
      inWord = !isSpace;
    }
    return count;
  }

  /// Exporters write `nan` for the normals and uvs of faces with no area, so only positions need `least` numbers.
  template <class Vector>
  void addNumbers(std::vector<Vector>& list, Vector vector, int least) {
    const bool isFinite = glm::length(vector) < 1e30F;
    if (least > 0 && (!isFinite || countNumbers(".-+eE", 1000) < least)) {
      text_.fail(fmt::format("a vertex needs {} finite numbers, with a point before any decimals", least));
    }
    if (list.size() == ObjLimits::maxVertices) text_.fail(pastLimit(ObjLimits::maxVertices, "vertices"));
    list.push_back(isFinite ? vector : Vector(0));
  }

  void addFace(const tinyobj::index_t* corners, int wordCount) {
    const int count = std::min(wordCount, countNumbers("/-+", 9));
    if (count == 0) text_.fail("a face needs whole numbers of up to 9 digits, as in `f 1 2 3` or `f 1/1 2/2 3/3`");
    const auto form = [&](int i) { return std::pair(corners[i].texcoord_index == 0, corners[i].normal_index == 0); };
    if (text_.brokeOff() && (count < 3 || form(0) != form(count - 1))) text_.fail("the last face is not whole");
    if (count < 3) return;  // It has no area.
    if (count > ObjLimits::maxCorners) text_.fail(pastLimit(ObjLimits::maxCorners, "corners for one face"));
    triangleCount_ += count - 2;
    if (triangleCount_ > ObjLimits::maxTriangles) text_.fail(pastLimit(ObjLimits::maxTriangles, "triangles"));

    for (const tinyobj::index_t& corner : std::span(corners, count)) {
      if (corner.vertex_index == 0) text_.fail("a face uses vertex 0, but they count from 1");
      obj_.corners.push_back({positions_.resolve(text_, corner.vertex_index, obj_.positions.size()),
                              uvs_.resolve(text_, corner.texcoord_index, obj_.uvs.size()),
                              normals_.resolve(text_, corner.normal_index, obj_.normals.size())});
    }
    obj_.faces.push_back({std::uint32_t(count), material_});
  }

  void useMaterial(std::string_view name) {
    material_ = materialPlaces_.emplace(trimmed(name), materialPlaces_.size()).first->second;
  }

  static std::string pastLimit(std::size_t limit, std::string_view things) {
    return fmt::format("this is past the limit of {} {}", limit, things);
  }

  ObjText text_;
  MaterialLibrary library_;
  ObjFaces obj_;
  Indices positions_{"vertex"};
  Indices uvs_{"texture vertex"};
  Indices normals_{"normal"};
  std::size_t triangleCount_ = 0;
  std::map<std::string, std::uint32_t> materialPlaces_{{"", 0}};
  std::uint32_t material_ = 0;
};

/// The file's own origin, unless that is so far off that floats would lose the shape's detail.
Vec3 originNear(const std::vector<glm::dvec3>& positions) {
  const glm::dvec3 first = positions.front();
  const double reach = glm::length(first) / 8;
  const auto isNear = [&](glm::dvec3 position) { return glm::distance(position, first) < reach; };
  return std::ranges::all_of(positions, isNear) ? Vec3(first) : Vec3(0);
}

}  // namespace

ObjFile loadObj(const std::filesystem::path& file, const ObjOptions& options) {
  ObjFile loaded;
  const ObjFaces faces = [&] {  // The text is freed before the mesh is made.
    ObjReader reader(file, options);
    ObjFaces read = reader.readFaces();
    loaded.materials = reader.materials();
    return read;
  }();
  loaded.origin = originNear(faces.positions);
  loaded.mesh = triangulate(faces, loaded.origin);
  if (loaded.mesh.triangles.empty()) throw Error(fmt::format("{} has no face with any area", file.string()));
  return loaded;
}

}  // namespace heartloop
