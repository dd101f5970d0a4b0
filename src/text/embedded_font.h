/// The font that lies inside the program.
#pragma once

#include <string_view>

namespace heartloop {

/// The bytes of fonts/InterDisplay-Black.otf.
[[nodiscard]] std::string_view embeddedFont();

}  // namespace heartloop
