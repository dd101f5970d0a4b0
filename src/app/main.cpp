#include <fmt/core.h>

#include <cstdio>

#include "app/catalogue.h"
#include "app/command_line.h"
#include "app/console.h"
#include "app/signals.h"

namespace heartloop {
namespace {

enum ExitStatus { done = 0, failed = 1, wrongCall = 2 };

void print(std::string_view text) {
  fmt::print("{}", text);
  if (std::fflush(stdout) != 0) throw std::system_error(errno, std::generic_category(), "cannot print");
}

void benchmark(const Animation& animation, int frames, const std::stop_token& stop) {
  const Seconds each = timeFrames(animation, frames, stop);
  print(fmt::format("{:.3f} ms a frame ({} frames of {}x{}, {} thread{}, {})\n", 1000 * each.count(), frames,
                    animation.size.width, animation.size.height, threadCount(), threadCount() == 1 ? "" : "s",
                    simdName()));
}

void carryOut(Request request, Console& console) {
  if (request.answer) return print(request.answer());

  const std::stop_token stop = stopOnSignals();
  const Notify warn = [&](std::string_view line) { console.say(fmt::format("heartloop: {}", line)); };
  const Notify note = [&](std::string_view line) {
    if (!request.quiet) console.say(line);
  };
  request.sceneOptions.warn = warn;
  request.sceneOptions.stop = stop;
  limitSimd(request.simd);

  const auto job = [&] {
    const Animation animation = openScene(request);
    if (request.benchmarkFrames) return benchmark(animation, *request.benchmarkFrames, stop);
    if (request.output) {
      ExportOptions& options = request.exportOptions;
      options.note = note;
      options.stop = stop;
      if (!request.quiet) options.progress = [&](double share) { console.showProgress(share); };
      return save(animation, *request.output, options);
    }
    PlayOptions& options = request.playOptions;
    options.name = std::filesystem::path(request.scene).stem();
    options.threads = request.threads;
    options.reload = [&](const std::stop_token& outdated) {
      Request again = request;
      again.sceneOptions.stop = outdated;
      return openScene(again);
    };
    options.note = note;
    options.warn = warn;
    options.stop = stop;
    play(animation, options);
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
