/// Running programs, heartloop among them, as a user would.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string>
#include <vector>

namespace heartloop::test {

using Arguments = std::vector<std::string>;

/// A new folder, which goes when this does.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] std::string operator/(std::string_view name) const { return path_ / name; }

  /// Returns the file's path.
  std::string write(std::string_view name, std::string_view content) const;

  /// The names of all that it holds, in order.
  [[nodiscard]] std::vector<std::string> names() const;

 private:
  std::filesystem::path path_;
};

[[nodiscard]] std::string readWholeFile(const std::filesystem::path& file);

struct Outcome {
  int status = 0;  ///< 128 + N after signal N.
  std::string out;
  std::string err;
  double cpuSeconds = 0;
  long peakKilobytes = 0;

  [[nodiscard]] bool said(std::string_view words) const { return err.find(words) != std::string::npos; }
};

/// A program that runs with no shell and no DISPLAY; start it with `env` to set variables.
/// It is killed if it outlives this.
class Process {
 public:
  explicit Process(const Arguments& command, const std::filesystem::path& folder = ".");
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  [[nodiscard]] pid_t id() const { return id_; }
  [[nodiscard]] std::string outSoFar() const { return readWholeFile(logs_ / "out"); }
  [[nodiscard]] std::string errSoFar() const { return readWholeFile(logs_ / "err"); }
  Outcome wait();

 private:
  ScratchFolder logs_;
  pid_t id_ = 0;
};

inline Outcome run(const Arguments& command, const std::filesystem::path& folder = ".") {
  return Process(command, folder).wait();
}

/// The heartloop that was built along with this test or benchmark.
[[nodiscard]] std::string program();

Outcome runHeartloop(Arguments arguments, const std::filesystem::path& folder = ".");

}  // namespace heartloop::test
