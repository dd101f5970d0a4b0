/// Reading the shapes and patterns that list their own fields. Neither this file nor its users name any of them.
#pragma once

#include "script/world_materials.h"
#include "world/form.h"

namespace heartloop {

/// A shape or a pattern with all its defaults, under the name of its constructor.
template <class Thing>
struct Blank {
  std::string_view name;
  Thing thing;
};

[[nodiscard]] std::span<const Blank<world::Shape>> blankShapes();
[[nodiscard]] std::span<const Blank<world::Pattern>> blankPatterns();

/// Sets each field of `form` that `node` gives.
void fillIn(const world::Form& form, Table& node, MaterialReader& materials);

}  // namespace heartloop
