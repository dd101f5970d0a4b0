#include <fmt/core.h>
#include <heartloop/core/parallel.h>
#include <heartloop/draw/shapes.h>
#include <heartloop/formats/byte_count.h>
#include <heartloop/play/play.h>

#include "play/loop.h"
#include "play/window/keepsake.h"
#include "play/window/live_animation.h"
#include "play/window/projector.h"

namespace heartloop {
namespace {

constexpr std::chrono::milliseconds timelineStay{1500};
constexpr std::chrono::milliseconds noticeStay{2500};

std::string windowTitle(const std::string& name, bool paused) {
  return fmt::format("{}{}heartloop{}", name, name.empty() ? "" : " - ", paused ? " (paused)" : "");
}

/// A name such as %04d would make an export of numbered frames.
std::string keepsakeStem(const std::string& name) {
  return name.empty() || name.find_first_of("%/") != std::string::npos ? "heartloop" : name;
}

Framebuffer heartIcon() {
  Canvas canvas({48, 48});
  const RadialGradient body{{-0.4F, 0.4F}, 1.5F, {Color::hex(0xff7aa0), Color::hex(0xe8194b), Color::hex(0x9a0c38)}};
  canvas.fill(heartPath({0.95F, 0.95F}), body, Transform::translation({0, 0.15F}));
  return render(canvas);
}

/// The event loop. It only decides, and all that takes time happens on its workers.
class Player {
 public:
  Player(const Animation& animation, const PlayOptions& options);
  void run();

  void operator()(Closed) { open_ = false; }
  void operator()(const KeyPressed& press);
  void operator()(Dragged drag);
  void operator()(DragEnded);
  void operator()(Refreshed);
  void operator()(Readable) { animation_.readChanges(now_); }

 private:
  void togglePause();
  void step(int frames);
  void saveCopy(Animation animation, std::string_view extension, ExportOptions options);
  void announce(std::string_view notice, const Notify& listener);
  void showVersion();
  void updateTitle();
  [[nodiscard]] Overlay overlay() const;
  [[nodiscard]] Instant deadline() const;

  const PlayOptions& options_;
  int threads_ = options_.threads.value_or(threadCount());
  Framebuffer icon_ = heartIcon();
  Window window_;
  std::function<void()> wake_ = [this] { window_.wake(); };
  Playhead playhead_;
  LiveAnimation animation_;
  Projector projector_;
  Worker saver_;

  Instant now_ = Instant::clock::now();
  bool open_ = true;
  bool refreshed_ = false;
  bool titleSaysPaused_ = options_.pausedAt.has_value();
  bool playsAfterDrag_ = false;
  bool help_ = false;
  Instant timelineUntil_;
  std::string notice_;
  Instant noticeUntil_;
};

Player::Player(const Animation& animation, const PlayOptions& options)
    : options_(options),
      window_({animation.size, windowTitle(options.name, options.pausedAt.has_value()), options.fullscreen,
               options.root, options.windowId, &icon_}),
      playhead_(animation.duration, options.fps.value_or(window_.refreshRate())),
      animation_(animation, options, threads_, wake_, [this] { showVersion(); }),
      projector_(window_, threads_,
                 [this](std::string_view error) { animation_.frameFailed(error, projector_.goodMoment()); }),
      saver_(threads_, wake_, [this](std::string_view error) { announce(error, options_.warn); }) {
  if (options.pausedAt) {
    playhead_.pauseAt(*options.pausedAt);
  } else {
    playhead_.play(now_);
  }
  showVersion();
}

void Player::run() {
  const std::stop_callback interrupt(options_.stop, wake_);
  while (open_ && !options_.stop.stop_requested()) {
    animation_.advance(now_);
    saver_.collect();
    if (projector_.advance(playhead_, overlay(), std::exchange(refreshed_, false))) animation_.frameDrawn(now_);
    updateTitle();

    const std::vector<WindowEvent> events = window_.wait(deadline(), animation_.descriptor());
    now_ = Instant::clock::now();
    for (const WindowEvent& event : events) std::visit(*this, event);
  }
  window_.hide();
  projector_.stop();
  if (saver_.busy() && !options_.stop.stop_requested()) announce("Finishing the save.", options_.note);
  saver_.finish(options_.stop);
}

void Player::operator()(const KeyPressed& press) {
  const std::string& key = press.key;
  if (key == "Right" || key == "Up") step(1);
  if (key == "Left" || key == "Down") step(-1);
  if (press.repeated) return;

  if (key == "q" || key == "Escape") open_ = false;
  if (key == "space") togglePause();
  if (key == "f" || key == "F11") window_.toggleFullscreen();
  if (key == "h" || key == "F1") help_ = !help_;
  if (key == "Home") {
    playhead_.pauseAt(0);
    step(0);
  }
  if (key == "g") saveCopy(*animation_.current(), ".gif", {.fps = options_.fps});
  if (key == "s") {
    Animation still = *animation_.current();
    still.size = window_.size();
    saveCopy(still, ".png", {.at = playhead_.playing() ? projector_.moment() : playhead_.t()});
  }
}

void Player::operator()(Dragged drag) {
  playsAfterDrag_ = playsAfterDrag_ || playhead_.playing();
  playhead_.seek(double(drag.x) / window_.size().width);
  timelineUntil_ = Instant::max();
}

void Player::operator()(DragEnded) {
  if (std::exchange(playsAfterDrag_, false)) playhead_.play(now_);
  timelineUntil_ = now_ + timelineStay;
}

void Player::operator()(Refreshed) {
  playhead_.tick(now_);
  refreshed_ = true;
}

void Player::togglePause() {
  if (playhead_.playing()) {
    playhead_.pauseAt(projector_.moment());
  } else {
    playhead_.play(now_);
  }
}

void Player::step(int frames) {
  if (playhead_.playing()) togglePause();
  playhead_.step(frames);
  timelineUntil_ = now_ + timelineStay;
}

void Player::saveCopy(Animation animation, std::string_view extension, ExportOptions options) {
  const std::string wanted = keepsakeStem(options_.name).append(extension);
  saver_.post([=, this, animation = std::move(animation)](const std::stop_token& stop) mutable {
    options.stop = stop;
    const std::filesystem::path file = saveKeepsake(animation, wanted, options);
    const std::string news = fmt::format("Saved {} ({})", file.string(), describeBytes(file_size(file)));
    return [this, news] { announce(news, options_.note); };
  });
}

void Player::announce(std::string_view notice, const Notify& listener) {
  notice_ = notice;
  noticeUntil_ = now_ + noticeStay;
  if (listener) listener(notice);
}

void Player::showVersion() {
  playhead_.setDuration(animation_.current()->duration, now_);
  projector_.show(animation_.current());
}

void Player::updateTitle() {
  const bool paused = !playhead_.playing() && !playsAfterDrag_;
  if (std::exchange(titleSaysPaused_, paused) != paused) window_.setTitle(windowTitle(options_.name, paused));
}

Overlay Player::overlay() const {
  Overlay overlay{.error = animation_.error(), .help = help_};
  if (now_ < noticeUntil_) overlay.notice = notice_;
  if (saver_.busy()) overlay.notice = "Saving…";
  if (now_ < timelineUntil_) {
    const double t = playhead_.t();
    overlay.timeline = {t, fmt::format("t = {:.3f}     {:.2f} s     frame {} of {}", t,
                                       t * playhead_.duration().count(), playhead_.frame(), playhead_.frameCount())};
  }
  return overlay;
}

Instant Player::deadline() const {
  Instant first = animation_.deadline();
  for (const Instant end : {timelineUntil_, noticeUntil_}) {
    if (end > now_) first = std::min(first, end);
  }
  return first;
}

}  // namespace

void play(const Animation& animation, const PlayOptions& options) {
  requireLoop(animation, options.fps, options.pausedAt.value_or(0));
  Player(animation, options).run();
}

void play(DrawPixels draw, const PlayOptions& options) { play(pixelAnimation(std::move(draw)), options); }

}  // namespace heartloop
