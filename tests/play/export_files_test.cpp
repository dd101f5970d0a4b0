#include <heartloop/formats/byte_count.h>

#include <atomic>
#include <csignal>
#include <thread>

#include "support/exports.h"

using namespace heartloop;
using namespace heartloop::test;

namespace {

/// A folder with an old file in it, which a failed export has to leave as it found it.
class OldExport {
 public:
  explicit OldExport(std::string name) : name_(std::move(name)) { folder_.write(name_, "old"); }

  [[nodiscard]] const ScratchFolder& folder() const { return folder_; }

  void checkSurvived(const Outcome& outcome, std::string_view cause) const {
    CAPTURE(name_);
    CHECK(outcome.status != 0);
    CHECK_MESSAGE(outcome.said(cause), outcome.err);
    CHECK(readWholeFile(folder_ / name_) == "old");
    CHECK(folder_.names() == Arguments{name_});
  }

 private:
  ScratchFolder folder_;
  std::string name_;
};

/// Whether the process has a file open in that folder.
bool writesIn(const Process& process, const ScratchFolder& folder) {
  std::error_code ignored;
  const std::filesystem::directory_iterator open("/proc/" + std::to_string(process.id()) + "/fd", ignored);
  return std::any_of(begin(open), end(open), [&](const std::filesystem::path& link) {
    return read_symlink(link, ignored).parent_path() == canonical(folder.path());
  });
}

}  // namespace

TEST_CASE("a full disk leaves the old file, and nothing else") {
  for (const std::string name : {"a.gif", "a.png", "a.jpg", "a.mp4", "a.webp", "a.apng"}) {
    const OldExport old(name);
    old.checkSurvived(
        run({"prlimit", "--fsize=1000", program(), "--size", "96x96", "--fps", "5", "-o", name}, old.folder().path()),
        "cannot write " + name);
  }
}

TEST_CASE("Ctrl-C, and even a kill, leave the old file, and nothing else") {
  for (const auto& [name, signal] : {std::pair{"a.gif", SIGINT}, {"a.mp4", SIGINT}, {"a.gif", SIGKILL}}) {
    const OldExport old(name);
    Process process({program(), "--duration", "3000", "--size", "64x64", "-o", name}, old.folder().path());
    for (int waits = 0; waits < 5000 && !writesIn(process, old.folder()); ++waits)
      std::this_thread::sleep_for(Seconds{0.005});
    kill(process.id(), signal);
    old.checkSurvived(process.wait(), signal == SIGINT ? "interrupted" : "");
  }
}

TEST_CASE("a script error at frame 30 leaves the old file, and nothing else") {
  const ScratchFolder scenes;
  const std::string scene =
      scenes.write("a.lua", "if t >= 0.6 then error('late trouble') end return scene { size = {16, 16} }");
  for (const std::string name : {"a.gif", "a.webm"}) {
    const OldExport old(name);
    old.checkSurvived(runHeartloop({scene, "-o", name}, old.folder().path()), "late trouble");
  }

  const OldExport old("29.png");
  old.checkSurvived(runHeartloop({scene, "-o", "%d.png", "--frames", "29:50", "--threads", "1"}, old.folder().path()),
                    "late trouble");
}

TEST_CASE("a missing folder or an unknown extension is an error before anything is drawn") {
  const ScratchFolder folder;
  std::atomic<int> drawn = 0;
  const Animation counted{[&](Canvas&, double) { ++drawn; }};
  for (const auto* name : {"absent/a.gif", "absent/a.png", "absent/%d.png", "absent/a.mp4"}) {
    CHECK(mentions(errorFrom([&] { save(counted, folder / name); }), "there is no folder"));
  }
  CHECK(
      mentions(errorFrom([&] { save(counted, folder / "absent/a.gif", {.preset = "github"}); }), "there is no folder"));
  for (const auto* name : {"a.bmp", "gif", "a.gif/"}) CHECK_THROWS_AS(save(counted, folder / name), UsageError);
  CHECK(drawn == 0);
  CHECK(folder.names().empty());
}

TEST_CASE("any name works, through ffmpeg too, and the last line gives it with its size") {
  for (const std::string name : {"OUT.GIF", "100%d.gif", "-it's a \"$(loop)\": %d.Mp4", "pipe:1.webm"}) {
    const ScratchFolder folder;
    const Outcome outcome = runHeartloop({"--size", "16x16", "--fps", "2", "-o", name}, folder.path());
    CHECK(outcome.status == 0);
    REQUIRE(folder.names() == Arguments{name});
    CHECK(outcome.said(name + ": " + describeBytes(std::ssize(readWholeFile(folder / name)))));
  }
}

TEST_CASE("sizes and colours mean the same however they are spelled") {
  const ScratchFolder folder;
  const auto picture = [&](const std::string& size, const std::string& color) {
    outputOf({program(), "--size", size, "--color", color, "-o", folder / "a.png"});
    return readWholeFile(folder / "a.png");
  };
  const std::string plain = picture("64x48", "red");
  CHECK((picture("64X48", "#F00") == plain));
  CHECK((picture("64×48", "ff0000") == plain));
  CHECK((picture("64x48", "Crimson") == picture("64x48", "#dc143c")));
  CHECK((picture("64x48", "Crimson") != plain));
}

TEST_CASE("a wrong value is refused with the option's name and its range") {
  const std::array<std::string, 3> rows[] = {
      {"--size", "0x0", "16384"},      {"--size", "70000x10", "16384"},  {"--size", "16000x16000", "million"},
      {"--fps", "0", "1000"},          {"--bpm", "nan", " to "},         {"--at", "1", "not including 1"},
      {"--frames", "5:5", "A:B"},      {"--frames", "50:60", "0:50"},    {"--loops", "-1", "65535"},
      {"--motion-blur", "0", "256"},   {"--quality", "101", "1 to 100"}, {"--dither", "yes", "auto"},
      {"--max-bytes", "lots", "256k"}, {"--for", "myspace", "github"},   {"--matte", "whit", "white"}};
  for (const auto& [option, value, range] : rows) {
    const OldExport old("a.gif");
    const Outcome outcome = runHeartloop({option, value, "-o", "a.gif"}, old.folder().path());
    old.checkSurvived(outcome, range);
    CHECK_MESSAGE((outcome.status == 2 && outcome.said(option.substr(2))), outcome.err);
  }
}

TEST_CASE("a long loop takes no more memory than a short one") {
  const ScratchFolder folder;
  const auto peak = [&](const std::string& seconds) {
    // A sanitizer would hold on to freed memory.
    const Outcome outcome = run({"env", "ASAN_OPTIONS=quarantine_size_mb=0", program(), "--size", "96x96", "--duration",
                                 seconds, "-o", folder / "a.gif"});
    REQUIRE(outcome.status == 0);
    return outcome.peakKilobytes;
  };
  CHECK(peak("20") < peak("1") + 8000);  // The frames alone would take 36 MB.
}
