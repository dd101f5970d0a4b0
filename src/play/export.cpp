#include <fmt/core.h>
#include <heartloop/core/parallel.h>
#include <heartloop/core/parse.h>
#include <heartloop/formats/frame_pattern.h>
#include <heartloop/formats/picture_file.h>
#include <heartloop/play/export.h>

namespace heartloop {

void save(const Animation& animation, const std::filesystem::path& file, const ExportOptions& options) {
  if (lowerCase(file.extension().string()) != ".png")
    throw UsageError(fmt::format("{} must end in .png", file.string()));
  const auto pattern = FramePattern::find(file);
  if (!pattern) return savePng(renderFrame(animation, options.at, animation.size), file);
  const int count =
      std::max(1, int(std::lround(animation.duration.count() * options.fps.value_or(ExportOptions::defaultFps))));
  const FrameRange range = options.frames.value_or(FrameRange{0, count});
  parallelFor(std::min(range.end, count) - range.first, [&](int i) {
    throwIfStopped(options.stop);
    savePng(renderFrame(animation, double(range.first + i) / count, animation.size), pattern->file(range.first + i));
  });
}

void save(DrawPixels draw, const std::filesystem::path& file, const ExportOptions& options) {
  save(pixelAnimation(std::move(draw)), file, options);
}

}  // namespace heartloop
