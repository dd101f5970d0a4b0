#include "script/world_forms.h"

#include "world/geometry.h"
#include "world/pattern.h"

namespace heartloop {
namespace {

/// One of each kind in a variant, but for those that have no name.
template <class Thing, class... Kinds>
std::vector<Blank<Thing>> blanksOf(const std::variant<Kinds...>& /*list*/) {
  std::vector<Blank<Thing>> blanks;
  for (Thing thing : {Thing{Kinds{}}...}) {
    if (const std::string_view name = formOf(thing).name; !name.empty()) blanks.push_back({name, thing});
  }
  return blanks;
}

struct FieldReader {
  void operator()(float* length) const { *length = node[name].length(*length); }
  void operator()(world::Positive size) const { *size.number = readSize(node[name], *size.number); }
  void operator()(Vec3* vector) const { *vector = node[name].factors3(*vector); }
  void operator()(bool* flag) const { *flag = node[name].boolean(*flag); }
  void operator()(world::Texture* part) { *part = materials.readTexture(node.fieldOrItem(name, ++partCount), *part); }
  void operator()(std::optional<float>* length) const {
    if (const Value value = node[name]) *length = value.length();
  }

  Table& node;
  MaterialReader& materials;
  std::string_view name = {};
  int partCount = 0;
};

}  // namespace

std::span<const Blank<world::Shape>> blankShapes() {
  static const auto blanks = blanksOf<world::Shape>(world::Shape{});
  return blanks;
}

std::span<const Blank<world::Pattern>> blankPatterns() {
  static const auto blanks = blanksOf<world::Pattern>(world::Pattern{}.kind);
  return blanks;
}

void fillIn(const world::Form& form, Table& node, MaterialReader& materials) {
  FieldReader reader{node, materials};
  for (const world::Field& field : form.fields) {
    reader.name = field.name;
    std::visit(reader, field.place);
  }
}

}  // namespace heartloop
