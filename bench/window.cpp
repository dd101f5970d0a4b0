/// The window as its user meets it, on a private Xvfb: how soon it starts and reloads, and what play costs.
#include <fmt/core.h>
#include <heartloop/draw/animation.h>

#include <thread>

#include "window/desktop.h"

using namespace heartloop;
using namespace heartloop::test;
using namespace std::chrono_literals;

namespace {

using Clock = std::chrono::steady_clock;

constexpr int rounds = 21;

Process start(const Desktop& desktop, Arguments arguments) {
  const std::string heartloop = program();
  arguments.insert(arguments.begin(), {"env", "DISPLAY=" + desktop.name(), heartloop});
  return Process(arguments);
}

/// With no window manager, a new window is in the screen's corner.
Pixel screenPixel(Desktop& desktop) { return desktop.look(desktop.root(), {320, 240, 321, 241}).row(0)[0]; }

/// The time from `begin` until the screen changes.
Seconds timeToChange(Desktop& desktop, Pixel before, Clock::time_point begin) {
  while (screenPixel(desktop) == before) {
    if (Clock::now() > begin + 10s) throw std::runtime_error("the screen never changed");
    std::this_thread::sleep_for(250us);
  }
  return Clock::now() - begin;
}

void report(std::string_view what, std::vector<Seconds> times) {
  std::ranges::sort(times);
  fmt::print("{:<34} {:5.1f} ms at the median, {:.1f} at best, {:.1f} at worst\n", what,
             1000 * times[times.size() / 2].count(), 1000 * times.front().count(), 1000 * times.back().count());
}

void timeFirstFrame(Desktop& desktop) {
  const Pixel bare = screenPixel(desktop);
  std::vector<Seconds> times;
  for (int round = 0; round < rounds; ++round) {
    if (!eventually([&] { return screenPixel(desktop) == bare; })) throw std::runtime_error("the window stayed");
    const Clock::time_point begin = Clock::now();
    const Process heartloop = start(desktop, {});
    times.push_back(timeToChange(desktop, bare, begin));
  }
  report("from starting to the first frame", times);
}

void timeReload(Desktop& desktop) {
  const ScratchFolder folder;
  const auto save = [&](int round) {
    return folder.write("scene.lua", fmt::format(R"(return scene {{ heart {{ size = 0.6, fill = "#ff00{:02x}" }},
      text {{ "LOVE", along = arc {{ radius = 0.75, from = 150, to = 30 }} }} }})",
                                                 round));
  };
  const Process heartloop = start(desktop, {save(0)});
  if (!eventually([&] { return screenPixel(desktop) == 0xffff0000; })) throw std::runtime_error("no heart appeared");
  std::vector<Seconds> times;
  for (int round = 1; round <= rounds; ++round) {
    const Pixel before = screenPixel(desktop);
    const Clock::time_point begin = Clock::now();
    save(round);
    times.push_back(timeToChange(desktop, before, begin));
  }
  report("from saving to the new picture", times);
}

void timePlay(Desktop& desktop, const std::string& scene) {
  constexpr Seconds span = 3s;
  const Process heartloop = start(desktop, {scene, "--size", "1920x1080"});
  const Desktop::Id window = desktop.findWindow();
  std::this_thread::sleep_for(500ms);

  const Seconds before = processorTime(heartloop.id());
  std::this_thread::sleep_for(span);
  const double share = (processorTime(heartloop.id()) - before) / span;

  // Watching one column counts the frames that change it, so a scene that rests scores less than its rate.
  int changes = -1;
  Framebuffer last;
  for (const auto end = Clock::now() + span; Clock::now() < end; std::this_thread::sleep_for(2ms)) {
    Framebuffer column = desktop.look(window, {900, 0, 901, 1080});
    changes += int(column != last);
    last = std::move(column);
  }
  fmt::print("{:<34} {:5.1f}% of one core, {:.1f} new pictures a second\n",
             std::filesystem::path(scene).stem().string() + " at 1920x1080", 100 * share, changes / span.count());
}

/// Each frame of this scene is nearly all script, and prints a line.
void timeSlowScript(Desktop& desktop) {
  constexpr Seconds span = 3s;
  const ScratchFolder folder;
  const std::string scene = folder.write("slow.lua", R"(
    local sum = 0
    for i = 1, 1000000 do sum = sum + math.sin(i + t) end
    print(t)
    return scene { duration = 60, heart { size = 0.5 + sum / 10 } })");
  for (const char* threads : {"1", "2"}) {
    const Process heartloop = start(desktop, {scene, "--threads", threads});
    const auto drawn = [&] { return double(std::ranges::count(heartloop.errSoFar(), '\n')); };
    std::this_thread::sleep_for(1s);
    const double before = drawn();
    std::this_thread::sleep_for(span);
    fmt::print("{:<34} {:5.1f} frames drawn a second\n", fmt::format("a slow script, --threads {}", threads),
               (drawn() - before) / span.count());
  }
}

}  // namespace

int main(int count, char** arguments) try {
  Desktop desktop(24, {"-screen", "0", "1920x1080x24"});
  timeFirstFrame(desktop);
  timeReload(desktop);
  timeSlowScript(desktop);
  timePlay(desktop, count > 1 ? arguments[1] : "heart");

  // This changes in every frame and takes next to no drawing, so it shows the loop's own rate and cost.
  const ScratchFolder folder;
  timePlay(desktop, folder.write("bar.lua", "return scene { rect { size = {1, 0.1}, at = {0, t - 0.5} } }"));
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
