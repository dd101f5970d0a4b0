/// The search for the best-looking export that fits a number of bytes.
#pragma once

#include <heartloop/formats/format.h>

namespace heartloop {

struct FitRules {
  std::int64_t maxBytes = 0;
  bool lossy = true;  ///< Whether quality changes the size.
  bool mayShrink = true;
};

/// Encodes a clip and returns its bytes, or an estimate of them once they are far too many.
using Measure = std::function<std::int64_t(const Clip& clip)>;

/// Gives up quality while the picture still looks good, then frames, down to ten a second, then size, and only then the
/// rest of the quality. The loop keeps its length. Returns the last clip measured that fitted, or nothing if none did.
[[nodiscard]] std::optional<Clip> fitClip(const Clip& best, const FitRules& rules, const Measure& measure);

}  // namespace heartloop
