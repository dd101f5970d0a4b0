#include <fmt/core.h>
#include <malloc.h>
#include <sys/resource.h>

#include <cstdio>

#include "app/catalogue.h"
#include "app/command_line.h"
#include "app/console.h"
#include "app/overseer.h"
#include "app/signals.h"

namespace heartloop {
namespace {

enum ExitStatus { done = 0, failed = 1, wrongCall = 2 };

void print(std::string_view text) {
  fmt::print("{}", text);
  if (std::fflush(stdout) != 0) throw std::system_error(errno, std::generic_category(), "cannot print");
}

/// glibc reserves 64 MB of addresses for each thread's heap. Under `ulimit -v`, that would leave none for the work.
void shareHeapsIfAddressesAreScarce() {
#ifdef M_ARENA_MAX
  constexpr rlim_t addressesForHeap = rlim_t{1} << 30;
  rlimit addresses{};
  if (getrlimit(RLIMIT_AS, &addresses) != 0 || addresses.rlim_cur == RLIM_INFINITY) return;
  mallopt(M_ARENA_MAX, int(1 + addresses.rlim_cur / addressesForHeap));
#endif
}

void benchmark(const Animation& animation, int frames, const std::stop_token& stop) {
  const Seconds each = timeFrames(animation, frames, stop);
  print(fmt::format("{:.3f} ms a frame ({} frames of {}x{}, {} thread{}, {})\n", 1000 * each.count(), frames,
                    animation.size.width, animation.size.height, threadCount(), threadCount() == 1 ? "" : "s",
                    simdName()));
}

/// Exports or benchmarks, within the time limit.
void runUnattended(Request& request, Console& console) {
  Overseer overseer(request.scene, openingTimeLimit(request), request.sceneOptions.stop, request.sceneOptions.warn);
  ExportOptions& options = request.exportOptions;
  options.stop = request.sceneOptions.stop = overseer.stop();
  options.progress = [&](double share) {
    overseer.noteProgress();
    if (!request.quiet) console.showProgress(share);
  };
  try {
    Animation animation = openScene(request);
    overseer.setLimit(frameTimeLimit(request, animation.size));
    animation.draw = [&overseer, draw = std::move(animation.draw)](Canvas& canvas, double t) {
      overseer.noteProgress();
      draw(canvas, t);
    };
    if (request.benchmarkFrames) return benchmark(animation, *request.benchmarkFrames, options.stop);
    save(animation, *request.output, options);
  } catch (const Cancelled&) {
    overseer.throwIfLate();
    throw;
  }
}

void runInWindow(Request& request) {
  PlayOptions& options = request.playOptions;
  options.name = std::filesystem::path(request.scene).stem();
  options.threads = request.threads;
  options.reload = [&](const std::stop_token& outdated) {
    Request again = request;
    again.sceneOptions.stop = outdated;
    return openScene(again);
  };
  play(openScene(request), options);
}

void carryOut(Request request, Console& console) {
  if (request.answer) return print(request.answer());

  shareHeapsIfAddressesAreScarce();
  request.sceneOptions.stop = request.playOptions.stop = stopOnSignals();
  request.sceneOptions.warn =
      request.playOptions.warn = [&](std::string_view line) { console.say(fmt::format("heartloop: {}", line)); };
  request.exportOptions.note = request.playOptions.note = [&](std::string_view line) {
    if (!request.quiet) console.say(line);
  };
  limitSimd(request.simd);

  const auto job = [&] {
    request.output || request.benchmarkFrames ? runUnattended(request, console) : runInWindow(request);
  };
  request.threads ? withThreads(*request.threads, job) : job();
}

}  // namespace
}  // namespace heartloop

int main(int count, char** arguments) {
  using namespace heartloop;
  Console console;
  const auto report = [&](std::string_view problem, ExitStatus status) {
    console.say(std::string("heartloop: ").append(problem));
    return status;
  };
  try {
    carryOut(parseCommandLine({arguments + 1, arguments + count}), console);
    return done;
  } catch (const UsageError& error) {
    return report(error.what(), wrongCall);
  } catch (const std::bad_alloc&) {
    return report("out of memory", failed);
  } catch (const std::exception& error) {
    return report(error.what(), failed);
  }
}
