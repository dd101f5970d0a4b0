#include "script/world.h"

namespace heartloop {

std::vector<std::string_view> worldKinds() { return {}; }

std::shared_ptr<const Layer> readWorld(Table& node) { node.self().fail("this build draws no 3D nodes"); }

}  // namespace heartloop
