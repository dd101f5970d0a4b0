/// Cairo, as the peer of the 2D benchmarks, and the two workloads that they share.
#pragma once

#include <cairo.h>
#include <fmt/core.h>
#include <heartloop/core/error.h>
#include <heartloop/core/parallel.h>
#include <heartloop/draw/animation.h>
#include <heartloop/draw/renderer.h>
#include <heartloop/draw/shapes.h>

#include "support/cairo_canvas.h"
#include "support/pixels.h"
#include "timing.h"

namespace heartloop::bench {

inline constexpr Size screen{1920, 1080};
inline constexpr Color night = Color::hex(0x14060c);

/// The one beating heart. Its colour changes too, so every pixel of it is drawn in every frame.
struct BigHeart {
  float size;
  Color color;

  explicit BigHeart(double t)
      : size(float(0.62 + 0.06 * (0.5 + 0.5 * std::sin(2 * pi * t)))), color{1, float(0.1 + 0.4 * t), 0.3F} {}
};

/// One of 1,000 translucent hearts, 20 to 120 pixels wide, each circling its own place.
struct SmallHeart {
  static constexpr int count = 1000;

  Vec2 at;
  float size;
  Color color;

  SmallHeart(int i, double t) {
    const auto spread = [i](double step) { return float(i * step - int(i * step)); };
    const double angle = 2 * pi * t + i;
    at = {3.4 * spread(0.7548777) - 1.7 + 0.1 * std::cos(angle),
          1.9 * spread(0.5698403) - 0.95 + 0.1 * std::sin(angle)};
    size = (10 + 50 * spread(0.4142136)) / 540;
    color = {1, spread(0.3166248), spread(0.2360680), 0.5F};
  }
};

/// A unit heart that is already flattened for a half-width of `pixels`, which is the quickest form for Cairo.
inline Path flatHeart(float pixels) { return PathBuilder().add(heartPath({1, 1}).contours(0.1F / pixels)[0]).build(); }

/// The two workloads, on a Canvas or a CairoCanvas.
void drawBigHeart(auto& canvas, double t, const Path& unitHeart) {
  const BigHeart heart(t);
  canvas.setBackground(night);
  canvas.fill(unitHeart, heart.color, Transform::scaling(heart.size));
}

void drawSmallHearts(auto& canvas, double t, const Path& unitHeart) {
  canvas.setBackground(night);
  for (int i = 0; i < SmallHeart::count; ++i) {
    const SmallHeart heart(i, t);
    canvas.fill(unitHeart, heart.color, {{heart.size, 0}, {0, heart.size}, heart.at});
  }
}

/// Times `ours` beside `cairo` on one thread, after checking that they draw the same picture, and prints a row.
/// Like a window, heartloop draws into two buffers in turn. Cairo has the advantage of one.
inline void raceCairo(std::string_view name, double goal, const std::function<void(Canvas&, double t)>& ours,
                      const std::function<void(test::CairoCanvas&, double t)>& cairo) {
  test::CairoCanvas theirs(screen);
  Renderer renderer;
  Framebuffer buffers[] = {Framebuffer(screen), Framebuffer(screen)};
  TileRecord records[2];
  const auto drawOurs = [&](int frame) {
    Canvas canvas(screen);
    ours(canvas, frame % 60 / 60.0);
    renderer.render(canvas, buffers[frame % 2], records[frame % 2]);
  };

  withThreads(1, [&] {
    for (int frame = 0; frame <= 4; ++frame) drawOurs(frame);
    const double once = cpuSeconds([&] { cairo(theirs, 4 / 60.0); });
    if (const double apart = test::shareDiffering(buffers[0], theirs.pixels(), 24); apart > 0.005) {
      throw Error(fmt::format("{}: {:.2f}% of pixels differ from Cairo's", name, 100 * apart));
    }

    const int frames = std::clamp(int(0.04 / once), 2, 60);
    int ourFrame = 4;
    int theirFrame = 4;
    const auto [ourTime, theirTime] = race(
        15,
        [&] {
          for (int i = 0; i < frames; ++i) drawOurs(++ourFrame);
        },
        [&] {
          for (int i = 0; i < frames; ++i) cairo(theirs, ++theirFrame % 60 / 60.0);
        });
    fmt::print("{:34} {:8.3f} ms   Cairo {:8.3f} ms {:6.1f}x   goal {}x\n", name, 1000 * ourTime / frames,
               1000 * theirTime / frames, theirTime / ourTime, goal);
  });
}

}  // namespace heartloop::bench
