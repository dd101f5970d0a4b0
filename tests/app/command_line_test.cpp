#include <doctest/doctest.h>

#include <sstream>

#include "support/process.h"

using namespace heartloop::test;

TEST_CASE("a wrong call is named, has status 2, and harms no file") {
  const std::pair<Arguments, const char*> calls[] = {
      {{"--size", "0x0"}, "--size: '0x0' is not a size such as 640x480, with each side from 1 to 16384"},
      {{"--size", "70000x10"}, "--size"},
      {{"--fps", "0"}, "--fps: '0' is not a number from"},
      {{"--bpm", "nan"}, "--bpm: 'nan' is not a number from"},
      {{"--threads", "0"}, "--threads: '0' is not a whole number from 1 to 256"},
      {{"--at", "1"}, "--at"},
      {{"--color", "crimsn"}, "crimson"},
      {{"confetti", "--set", "color=crimsn"}, "--set color: 'crimsn' is not a colour"},
      {{"--set", "colour=red"}, "bpm, color"},
      {{"--colour", "red"}, "did you mean --color?"},
      {{"--size"}, "--size"},
      {{"confeti"}, "did you mean 'confetti'?"},
      {{"heart", "wave"}, "second scene"},
      {{"1.png", "2.png"}, "%04d.png"},
      {{"docs"}, "%04d.png"},
      {{"--print", "nothing"}, "no scene is called 'nothing'"},
      {{"--print", "\x1b[2J\u009b2Jé"}, "'?[2J?2Jé'"},  // Nothing that is quoted commands the terminal.
  };
  const ScratchFolder folder;
  const std::string old = folder.write("old.gif", "precious");
  for (auto [arguments, words] : calls) {
    arguments.insert(arguments.begin(), {"-o", old});
    const Outcome outcome = runHeartloop(arguments);
    CAPTURE(outcome.err);
    CHECK(outcome.status == 2);
    CHECK(outcome.said(words));
  }
  CHECK(readWholeFile(old) == "precious");
  CHECK(folder.names().size() == 1);
}

TEST_CASE("the help, the man page and the completion know the same options") {
  const std::string manPage = runHeartloop({"--man"}).out;
  const ScratchFolder folder;
  const std::string script = folder.write("completion", runHeartloop({"--completion"}).out);
  const auto complete = [&](const char* word, const char* before) {
    const char* commands = R"(source "$1"; _heartloop "$2" "$3" "$4"; printf '%s\n' "${COMPREPLY[@]}")";
    return run({"bash", "-c", commands, "bash", script, program(), word, before}, folder.path()).out;
  };
  CHECK(complete("conf", "heartloop") == "confetti\n");
  CHECK(complete("r", "--renderer") == "raster\n");

  const std::string help = runHeartloop({"--help"}).out;
  std::istringstream names(complete("--", "heartloop"));
  int count = 0;
  for (std::string name; names >> name; ++count) {
    CAPTURE(name);
    CHECK(help.find(" " + name) != std::string::npos);
    CHECK(manPage.find("\\-\\-" + name.substr(2, name.find('-', 2) - 2)) != std::string::npos);
  }
  CHECK(count > 30);
}

TEST_CASE("answers go to standard output, and --quiet silences the rest") {
  CHECK(runHeartloop({"--version"}).out == "heartloop " HEARTLOOP_VERSION "\n");
  CHECK(runHeartloop({"--list"}).out.find("\nheart  ") != std::string::npos);
  CHECK(runHeartloop({"--benchmark", "2", "--size", "40x30"}).out.find(" ms a frame") != std::string::npos);

  const ScratchFolder folder;
  CHECK(runHeartloop({"-o", folder / "a.png", "--size", "8x8"}).said("a.png"));
  CHECK(runHeartloop({"-o", folder / "a.png", "--size", "8x8", "--quiet"}).err.empty());
}

// The sanitizers reserve terabytes of addresses.
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
TEST_CASE("an export on many threads fits in 1 GB of addresses") {
  const ScratchFolder folder;
  const char* command = R"(ulimit -v 1000000; exec "$0" hearts --size 320x240 --fps 12 --threads 64 -o a.gif)";
  CHECK(run({"sh", "-c", command, program()}, folder.path()).status == 0);
}
#endif
