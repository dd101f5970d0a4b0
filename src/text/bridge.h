/// Lifts a baseline out of the hollows that letters cannot stand in, such as the notch of a heart.
#pragma once

#include <heartloop/draw/ruler.h>

#include <optional>

namespace heartloop {

/// The curve as a wheel of `radius` would follow it, rolling along its upper side. Nothing if it touches everywhere.
[[nodiscard]] std::optional<Path> bridgeHollows(const Ruler& curve, float radius);

}  // namespace heartloop
