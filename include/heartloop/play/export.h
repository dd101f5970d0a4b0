/// An animation into a file.
#pragma once

#include <heartloop/core/error.h>
#include <heartloop/draw/animation.h>

#include <string>

namespace heartloop {

/// The frames with first ≤ i < end.
struct FrameRange {
  int first = 0;
  int end = 0;
};

struct ExportOptions {
  static constexpr double defaultFps = 50;
  static constexpr double minFps = 0.01;
  static constexpr double maxFps = 1000;
  static constexpr int maxFrames = 100'000'000;
  static constexpr int maxLoops = 65535;
  static constexpr int maxMotionBlur = 256;
  static constexpr std::int64_t maxMovingPixels = 70'000'000;  ///< In each frame of a GIF or a video.

  std::optional<double> fps = {};
  double at = 0;  ///< The moment of a still, or the one that a loop starts from.
  std::optional<FrameRange> frames = {};
  int loops = 0;  ///< 0 plays for ever.
  int motionBlur = 1;
  std::optional<int> quality = {};
  bool dither = true;  ///< Where banding would show.
  std::optional<std::int64_t> maxBytes = {};
  std::string preset = {};
  std::optional<Color> matte = {};

  Notify note = {};  ///< Hears what was chosen, and a closing line with the file's name and size.
  std::function<void(double share)> progress = {};
  std::stop_token stop = {};
};

/// The values of ExportOptions::preset, with | between them.
[[nodiscard]] std::string_view presetNames();

/// The extension picks the format. The file is replaced only once the export is complete.
void save(const Animation& animation, const std::filesystem::path& file, ExportOptions options = {});

/// Exports one second of `draw` at 640x480.
void save(DrawPixels draw, const std::filesystem::path& file, const ExportOptions& options = {});

}  // namespace heartloop
