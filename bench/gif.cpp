/// GIFs from the same PNG frames as ffmpeg with gifsicle and gifski make them, in no more bytes than each.
/// The arguments name scenes to use in place of the usual clips.
#include <fmt/core.h>
#include <heartloop/formats/frame_pattern.h>
#include <heartloop/formats/picture_file.h>

#include "support/fidelity.h"
#include "support/gif_reader.h"
#include "support/process.h"

using namespace heartloop;
using namespace heartloop::test;

namespace {

constexpr int frameCount = 50;
constexpr std::string_view framePattern = "%04d.png";

constexpr std::string_view flatScene = R"(
  local pulse = beat(t)
  return scene {
    background = "#14060c",
    heart { size = 0.55 + 0.1 * pulse, fill = mix("crimson", "hotpink", pulse) },
    text { "LOVE", along = arc { radius = 0.75, from = 150, to = 30 }, size = 0.2, fill = "white" },
  }
)";

/// Commands that are run in the frames' folder, and leave out.gif there.
using Recipe = std::vector<Arguments>;

double cpuSecondsOf(const Recipe& recipe, const ScratchFolder& folder) {
  double seconds = 0;
  for (const Arguments& command : recipe) {
    const Outcome outcome = run(command, folder.path());
    if (outcome.status != 0) throw std::runtime_error(fmt::format("{} failed: {}", command[0], outcome.err));
    seconds += outcome.cpuSeconds;
  }
  return seconds;
}

std::string frameName(int index) { return FramePattern::find(framePattern).value().file(index); }

struct Result {
  std::size_t bytes = 0;
  Fidelity fidelity;
  double seconds = 0;
};

Result measure(const Recipe& recipe, const ScratchFolder& folder) {
  Result result;
  result.seconds = cpuSecondsOf(recipe, folder);
  const std::string file = readWholeFile(folder / "out.gif");
  result.bytes = file.size();

  // A peer may merge frames that are alike into one long one.
  const DecodedGif gif = decodeGif(file);
  std::size_t shown = 0;
  for (int index = 0, end = gif.delays[0]; index < frameCount; ++index) {
    while (2 * index >= end && shown + 1 < gif.frames.size()) end += gif.delays[++shown];
    result.fidelity.add(gif.frames[shown], loadPicture(folder / frameName(index)));
  }
  return result;
}

Recipe heartloopAt(int quality) {
  return {
      {program(), std::string(framePattern), "-o", "out.gif", "--threads", "1", "--quality", std::to_string(quality)}};
}

int bestQualityWithin(std::size_t bytes, const ScratchFolder& folder) {
  int fits = 1;
  for (int tooLarge = 101; tooLarge - fits > 1;) {
    const int quality = (fits + tooLarge) / 2;
    cpuSecondsOf(heartloopAt(quality), folder);
    (std::filesystem::file_size(folder / "out.gif") <= bytes ? fits : tooLarge) = quality;
  }
  return fits;
}

void racePeer(std::string_view clip, std::string_view name, const Recipe& recipe, const ScratchFolder& folder) {
  Result peer = measure(recipe, folder);
  const int quality = bestQualityWithin(peer.bytes, folder);
  Result ours = measure(heartloopAt(quality), folder);
  peer.seconds = std::min(peer.seconds, cpuSecondsOf(recipe, folder));
  ours.seconds = std::min(ours.seconds, cpuSecondsOf(heartloopAt(quality), folder));

  const auto cell = [](const Result& result) {
    return fmt::format("{:5} kB {:5.1f} dB {:5.1f} dB {:5.2f} s", result.bytes / 1000, result.fidelity.plain(),
                       result.fidelity.blurred(), result.seconds);
  };
  fmt::print("{:10} {:8} {} | quality {:3} {} | {:+5.1f} dB {:+5.1f} dB {:4.1f}x\n", clip, name, cell(peer), quality,
             cell(ours), ours.fidelity.plain() - peer.fidelity.plain(),
             ours.fidelity.blurred() - peer.fidelity.blurred(), peer.seconds / ours.seconds);
  std::fflush(stdout);
}

/// "flat" is a plain heart, "zoom" a fractal, and "pan" a view in which every pixel changes. Any other name is a scene.
void drawClip(const std::string& clip, const ScratchFolder& folder) {
  const std::string pattern = folder / framePattern;
  const auto draw = [](const std::string& scene, const std::string& size, const std::string& file) {
    const Outcome drawn = runHeartloop({scene, "--size", size, "--duration", "1", "-o", file});
    if (drawn.status != 0) throw std::runtime_error(drawn.err);
  };
  const auto filter = [&](const std::string& graph) {
    cpuSecondsOf({{"ffmpeg", "-f", "lavfi", "-i", graph, "-frames:v", std::to_string(frameCount), "-pix_fmt", "rgb24",
                   "-start_number", "0", pattern}},
                 folder);
  };
  if (clip == "zoom") {
    filter("mandelbrot=s=640x480:start_scale=0.4:maxiter=200");
  } else if (clip == "pan") {
    draw("materials", "840x630", folder / "wide.png");
    filter("movie=wide.png,loop=-1:1,setpts=N/25/TB,crop=640:480:4*n:3*n");
  } else {
    draw(clip == "flat" ? folder.write("flat.lua", flatScene) : clip, "640x480", pattern);
  }
}

}  // namespace

int main(int count, char** arguments) try {
  const Arguments clips = count > 1 ? Arguments(arguments + 1, arguments + count)
                                    : Arguments{"flat", "heart", "confetti", "creature", "hearts", "zoom", "pan"};
  const Recipe ffmpeg{{"ffmpeg", "-y", "-threads", "1", "-filter_complex_threads", "1", "-framerate", "50", "-i",
                       std::string(framePattern), "-filter_complex",
                       "split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=none", "-threads", "1", "first.gif"},
                      {"gifsicle", "-O3", "first.gif", "-o", "out.gif"}};
  Recipe gifski{{"gifski", "--fps", "50", "--width", "640", "-o", "out.gif"}};
  for (int index = 0; index < frameCount; ++index) gifski[0].push_back(frameName(index));
  const bool haveGifski = run({"env", "gifski", "--version"}).status == 0;

  fmt::print("GIFs of {} PNG frames of 640x480: size, PSNR, PSNR after a blur, CPU time\n", frameCount);
  if (!haveGifski) fmt::print("gifski is not on the PATH, so it is left out\n");
  fmt::print("{:19} {:34} | {:46} | {}\n", "clip", "peer", "heartloop, one thread", "ahead by");
  for (const std::string& clip : clips) {
    const ScratchFolder folder;
    drawClip(clip, folder);
    racePeer(clip, "ffmpeg", ffmpeg, folder);
    if (haveGifski) racePeer(clip, "gifski", gifski, folder);
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
