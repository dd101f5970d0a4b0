/// The ffmpeg program, as a child that reads from a pipe and writes to an OutputFile.
#pragma once

#include <heartloop/formats/output_file.h>
#include <sys/types.h>

#include <functional>
#include <optional>
#include <stop_token>
#include <vector>

namespace heartloop {

/// No shell runs, and no name that the user chose is among its arguments. It is killed if it outlives this.
class Ffmpeg {
 public:
  /// `arguments` describe the input at "pipe:0" and then the output. Throws Error if ffmpeg is not installed.
  Ffmpeg(std::vector<std::string> arguments, const OutputFile& file, std::stop_token stop);
  Ffmpeg(const Ffmpeg&) = delete;
  Ffmpeg& operator=(const Ffmpeg&) = delete;
  ~Ffmpeg();

  /// Each throws an Error with ffmpeg's own words if it has failed, or Cancelled.
  void send(std::string_view bytes);
  void finish();

 private:
  /// Whether it succeeded.
  bool wait();
  [[noreturn]] void fail() const;

  std::string fileName_;
  std::stop_token stop_;
  Descriptor input_;
  Descriptor messages_;
  pid_t child_ = 0;
  std::optional<std::stop_callback<std::function<void()>>> killOnStop_;
};

}  // namespace heartloop
