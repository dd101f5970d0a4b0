/// The options that belong to no one job.
#include <heartloop/core/parse.h>

#include "app/catalogue.h"
#include "app/manual.h"

namespace heartloop {
namespace {

constexpr int maxThreads = 256;

Simd parseSimd(std::string_view text) {
  const std::string name = lowerCase(text);
  if (name == "best") return Simd::best;
  if (name == "avx2") return Simd::avx2;
  if (name == "baseline") return Simd::baseline;
  throw Error("'" + std::string(text) + "' is not one of best, avx2 and baseline");
}

}  // namespace

OptionGroup generalOptionGroup() {
  using Value = std::string_view;
  return {
      "General",
      {
          {"--list", "", "List the built-in scenes", [](Request& request, Value) { request.answer = sceneList; }},
          {"--print", "NAME", "Print a built-in scene's source, as a start for your own",
           [](Request& request, Value name) { request.answer = [source = sceneSource(name)] { return source; }; }},
          {"--benchmark", "N", "Draw N frames as the window would, with no display, and print the time a frame",
           [](Request& request, Value n) { request.benchmarkFrames = int(parseInteger(n, 1, 10'000'000)); }},
          {"--threads", "N", "Threads to draw with; the output never depends on it (default: all cores)",
           [](Request& request, Value n) { request.threads = int(parseInteger(n, 1, maxThreads)); }},
          {"--time-limit", "SECONDS",
           "The longest that one frame of an export may take (default: 20, or more if it is large)",
           [](Request& request, Value n) { request.timeLimit = Seconds(parseNumber(n, 0.1, 1'000'000)); }},
          {"--simd", "best|avx2|baseline", "The widest vector instructions to use (default: best)",
           [](Request& request, Value name) { request.simd = parseSimd(name); }},
          {"-q,--quiet", "", "Print only errors and warnings", [](Request& request, Value) { request.quiet = true; }},
          {"--man", "", "Print the man page", [](Request& request, Value) { request.answer = manPage; }},
          {"--completion", "", "Print the bash completion script",
           [](Request& request, Value) { request.answer = bashCompletion; }},
          {"-h,--help", "", "Print this help", [](Request& request, Value) { request.answer = helpText; }},
          {"--version", "", "Print the version",
           [](Request& request, Value) { request.answer = [] { return "heartloop " HEARTLOOP_VERSION "\n"; }; }},
      }};
}

}  // namespace heartloop
