#include <heartloop/play/play.h>

#include <atomic>
#include <cstdlib>
#include <thread>

#include "core/clocks.h"
#include "window/viewing.h"

namespace heartloop::test {
namespace {

/// What the test can see and control of the drawing.
struct Studio {
  std::atomic<bool> finishes = true;  ///< While false, a full frame never ends unless it is cancelled.
  std::atomic<int> fullFramesBegun = 0;
  std::atomic<int> fullFramesDone = 0;
};

constexpr Pixel previewPixel = 0xff00ff00;
constexpr Pixel fullPixel(double t) { return 0xffff0000 | Pixel(t * 240); }

class HeavyLayer : public Layer {
 public:
  HeavyLayer(Studio& studio, double t) : studio_(studio), t_(t) {}

  void render(Framebuffer& target, const RenderOptions& options) const override {
    const bool full = options.coarseness == 1;
    studio_.fullFramesBegun += int(full);
    for (const auto end = threadTime() + std::chrono::milliseconds(8); threadTime() < end;)
      throwIfStopped(options.stop);
    if (full) std::ignore = eventually([&] { return studio_.finishes || options.stop.stop_requested(); });
    throwIfStopped(options.stop);
    target.clear(toColor(full ? fullPixel(t_) : previewPixel));
    studio_.fullFramesDone += int(full);
  }

 private:
  Studio& studio_;
  double t_;
};

/// Plays in this process, on a thread of its own.
class Screening {
 public:
  Screening(Desktop& desktop, Animation animation, PlayOptions options) : desktop_(desktop) {
    const char* before = std::getenv("DISPLAY");
    const std::string restored = before != nullptr ? before : "";
    setenv("DISPLAY", desktop.name().c_str(), 1);
    animation.size = {160, 120};
    thread_ = std::jthread([this, animation, options](const std::stop_token& stop) mutable {
      options.stop = stop;
      play(animation, options);
      ended = true;
    });
    window = desktop.findWindow();
    setenv("DISPLAY", restored.c_str(), 1);
  }

  [[nodiscard]] Pixel corner() const {
    const Framebuffer seen = desktop_.look(window);
    return seen.row(0)[seen.width() - 1];
  }

  [[nodiscard]] bool comesToShow(Pixel pixel) const {
    return eventually([&] { return corner() == pixel; });
  }

  Desktop::Id window = 0;
  std::atomic<bool> ended = false;

 private:
  Desktop& desktop_;
  std::jthread thread_;
};

Animation heavyAnimation(Studio& studio, Seconds duration = Seconds{1}) {
  return {[&studio](Canvas& canvas, double t) { canvas.layer(std::make_shared<HeavyLayer>(studio, t)); }, duration};
}

}  // namespace

TEST_CASE("a heavy frame shows coarse at once, blocks nothing, and is then refined") {
  Desktop desktop;
  Studio studio{.finishes = false};
  Screening screening(desktop, heavyAnimation(studio), {.fps = 4, .pausedAt = 0.5});
  CHECK(screening.comesToShow(previewPixel));
  REQUIRE(eventually([&] { return studio.fullFramesBegun == 1; }));

  CHECK(desktop.answersPing(screening.window));
  desktop.resize(screening.window, {300, 200});
  desktop.press("h");
  CHECK(eventually([&] { return desktop.look(screening.window).row(100)[150] != previewPixel; }));
  desktop.press("Right");
  CHECK(screening.comesToShow(previewPixel));

  SUBCASE("it is refined") {
    studio.finishes = true;
    CHECK(screening.comesToShow(fullPixel(0.75)));
    const auto centre = [&] { return desktop.look(screening.window).row(100)[150]; };
    CHECK(centre() != fullPixel(0.75));
    desktop.press("h");
    CHECK(eventually([&] { return centre() == fullPixel(0.75); }));
    CHECK(studio.fullFramesDone == 1);
  }
  SUBCASE("it closes without waiting") {
    desktop.askToClose(screening.window);
    CHECK(eventually([&] { return screening.ended.load(); }));
    CHECK(studio.fullFramesDone == 0);
  }
}

TEST_CASE("each frame of a heavy loop is drawn once, and then plays from memory") {
  Desktop desktop;
  Studio studio;
  constexpr int frames = 6;
  Screening screening(desktop, heavyAnimation(studio, Seconds{0.2}), {.fps = 30});
  REQUIRE(eventually([&] { return studio.fullFramesDone == frames; }));
  for (int frame = 0; frame < 2 * frames; ++frame) {
    CHECK(screening.comesToShow(fullPixel(double(frame % frames) / frames)));
  }
  CHECK(studio.fullFramesBegun == frames);
}

TEST_CASE("a frame that cannot be cancelled does not keep the window open") {
  Desktop desktop;
  std::atomic<bool> begun = false;
  std::atomic<bool> released = false;
  const auto stuck = [&](Canvas&, double) {
    begun = true;
    std::ignore = eventually([&] { return released.load(); });
  };
  Screening screening(desktop, {stuck}, {});
  REQUIRE(eventually([&] { return begun.load(); }));
  desktop.press("Escape");
  CHECK(eventually([&] { return desktop.look(screening.window).width() == 0; }));
  CHECK(!screening.ended);
  released = true;
}

}  // namespace heartloop::test
