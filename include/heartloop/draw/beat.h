/// The rhythm of a heart.
#pragma once

namespace heartloop {

/// A smooth lub-dub: 0 at rest, 1 at the top of the first beat, then a softer second. It repeats with period 1.
[[nodiscard]] double beat(double t);

}  // namespace heartloop
