/// The beating heart that heartloop opens with.
#pragma once

#include <heartloop/draw/animation.h>
#include <heartloop/text/text.h>

namespace heartloop {

inline constexpr double slowestBpm = 1;
inline constexpr double fastestBpm = 600;

struct HeartStyle {
  std::string text = "LOVE";
  Color color = colors::red;
  Color background = Color::hex(0x16060e);
  double bpm = 60;
};

/// One loop is one beat.
[[nodiscard]] Animation beatingHeart(HeartStyle style, std::shared_ptr<const Typesetter> typesetter);

}  // namespace heartloop
