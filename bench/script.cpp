/// The two 2D workloads from Lua scenes, script included, beside Cairo drawing them from C++.
#include <heartloop/script/scene.h>

#include "cairo_peer.h"

using namespace heartloop;
using namespace heartloop::bench;

namespace {

constexpr std::string_view bigHeart = R"(
  return scene {
    background = "#14060c",
    heart { size = 0.62 + 0.06 * (0.5 + 0.5 * math.sin(2 * math.pi * t)), fill = rgb(1, 0.1 + 0.4 * t, 0.3) },
  }
)";

constexpr std::string_view smallHearts = R"(
  local hearts = {}
  for i = 0, 999 do
    local angle = 2 * math.pi * t + i
    hearts[i + 1] = heart {
      at = { 3.4 * (i * 0.7548777 % 1) - 1.7 + 0.1 * math.cos(angle),
             1.9 * (i * 0.5698403 % 1) - 0.95 + 0.1 * math.sin(angle) },
      size = (10 + 50 * (i * 0.4142136 % 1)) / 540,
      fill = rgb(1, i * 0.3166248 % 1, i * 0.2360680 % 1, 0.5),
    }
  end
  return scene { background = "#14060c", hearts }
)";

}  // namespace

int main() try {
  fmt::print("2D from Lua at {}x{}, one thread, {}\n", screen.width, screen.height, simdName());
  raceCairo("one beating heart", 4, sceneFromSource(bigHeart, "big heart").draw,
            [flat = flatHeart(350)](auto& canvas, double t) { drawBigHeart(canvas, t, flat); });
  raceCairo("1,000 translucent hearts", 10, sceneFromSource(smallHearts, "small hearts").draw,
            [flat = flatHeart(60)](auto& canvas, double t) { drawSmallHearts(canvas, t, flat); });
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
