// The formats that ffmpeg encodes, with settings that browsers and chat apps play.
#include <fmt/core.h>
#include <heartloop/formats/format.h>

#include <cmath>
#include <iterator>
#include <sstream>

#include "core/alpha.h"
#include "formats/ffmpeg.h"

namespace heartloop {
namespace {

struct Recipe {
  std::string (*settings)(const Clip& clip);  ///< Words for ffmpeg, with spaces between.
  bool keepsAlpha = true;
  int sideMultiple = 1;
};

class VideoEncoder final : public Encoder {
 public:
  VideoEncoder(OutputFile& file, const Clip& clip, const Recipe& recipe)
      : size_{piecesToCover(clip.size.width, recipe.sideMultiple) * recipe.sideMultiple,
              piecesToCover(clip.size.height, recipe.sideMultiple) * recipe.sideMultiple},
        matte_(recipe.keepsAlpha ? 0 : clip.matte | toPixel(colors::black)),
        expectsOpaque_(recipe.keepsAlpha && !clip.translucent),
        pixels_(size_.area()),
        ffmpeg_(arguments(clip, recipe), file, clip.stop) {}

  /// A side that had to grow repeats its last pixels.
  Remainder add(const Framebuffer& frame) override {
    if (expectsOpaque_ && !isOpaque(frame, frame.bounds())) throw Translucent();
    for (int y = 0; y < size_.height; ++y) {
      const std::span<const Pixel> row = frame.row(std::min(y, frame.height() - 1));
      const std::span<Pixel> sent = std::span(pixels_).subspan(std::size_t(y) * size_.width, size_.width);
      convertTranslucent(row, sent.data(),
                         [&](Pixel pixel) { return matte_ != 0 ? over(pixel, matte_) : straightened(pixel); });
      std::ranges::fill(sent.subspan(row.size()), sent[row.size() - 1]);
    }
    ffmpeg_.send({reinterpret_cast<const char*>(pixels_.data()), pixels_.size() * sizeof(Pixel)});
    return {};
  }

  void finish() override { ffmpeg_.finish(); }

 private:
  [[nodiscard]] std::vector<std::string> arguments(const Clip& clip, const Recipe& recipe) const {
    // The number of threads shapes what the codecs write, so it does not follow the machine.
    std::istringstream words(fmt::format(
        "-f rawvideo -pixel_format bgra -video_size {}x{} -framerate {:.9f} -i pipe:0 -threads 4 -fflags +bitexact {}",
        size_.width, size_.height, clip.frames / clip.seconds, recipe.settings(clip)));
    return {std::istream_iterator<std::string>(words), {}};
  }

  Size size_;
  Pixel matte_;
  bool expectsOpaque_;
  std::vector<Pixel> pixels_;
  Ffmpeg ffmpeg_;
};

auto through(Recipe recipe) {
  return [recipe](OutputFile& file, const Clip& clip) { return std::make_unique<VideoEncoder>(file, clip, recipe); };
}

/// A codec's own setting, which is `worst` at quality 1 and `best` at 100.
double between(double worst, double best, const Clip& clip) { return std::lerp(worst, best, (clip.quality - 1) / 99); }

/// Left to itself, ffmpeg converts by one standard and players assume another, which shifts every red.
constexpr std::string_view videoColors =
    "-vf scale=out_color_matrix=bt709:out_range=tv:flags=area+accurate_rnd "
    "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv";

}  // namespace

Format mp4Format() {
  const auto settings = [](const Clip& clip) {
    return fmt::format("{} -c:v libx264 -preset fast -pix_fmt yuv420p -crf {:.2f} -movflags +faststart -f mp4",
                       videoColors, between(51, 8, clip));
  };
  return {.extension = ".mp4",
          .open = through({.settings = settings, .keepsAlpha = false, .sideMultiple = 2}),
          .loops = false,
          .external = true};
}

Format webmFormat() {
  // Alpha is a second stream, even where it is all opaque. The default deadline takes twice as long, for a file
  // up to a quarter smaller.
  const auto settings = [](const Clip& clip) {
    return fmt::format(
        "{} -c:v libvpx-vp9 -pix_fmt {} -crf {:.0f} -b:v 0 -deadline realtime -cpu-used 4 -row-mt 1 -f webm",
        videoColors, clip.translucent ? "yuva420p" : "yuv420p", between(63, 10, clip));
  };
  return {.extension = ".webm", .open = through({settings}), .loops = false, .external = true};
}

}  // namespace heartloop
