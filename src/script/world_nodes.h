/// The nodes that stand in a world: solids, groups of them, cameras, lights and fog.
#pragma once

#include "script/world_materials.h"

namespace heartloop {

/// What a node is, apart from its place and its look.
using Content = decltype(world::Node::content);

inline constexpr int maxSegments = 1024;

/// Their constructors' names, but for those that 2D has too.
[[nodiscard]] std::vector<std::string_view> spaceKinds();

void readNode(const Value& value, MaterialReader& materials, world::Node& into);

[[nodiscard]] world::Group readChildren(Table& node, MaterialReader& materials);

/// Reads the fields that a node hands down to its children, such as `material`.
void readLook(Table& node, MaterialReader& materials, world::Node& into);

}  // namespace heartloop
