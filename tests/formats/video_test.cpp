#include "support/exports.h"
#include "support/pixels.h"

using namespace heartloop;
using namespace heartloop::test;

namespace {

/// Upright stripes: crimson, half-transparent green, and nothing. A blue level counts the frames.
Animation stripes(Size size) {
  const auto colorAt = [](float x, float, float t) {
    return x < 16 ? Color{0.86F, 0.08F, t} : x < 32 ? Color{0, 0.8F, 0, 0.5F} : colors::transparent;
  };
  return painted(size, colorAt, Seconds{0.1});
}

void checkStripes(const std::vector<Framebuffer>& frames, Pixel page, int tolerance) {
  REQUIRE(frames.size() == 5);
  for (int index = 0; index < 5; ++index) {
    const Framebuffer source = renderFrame(stripes({48, 16}), index / 5.0, {48, 16});
    for (const int x : {8, 24, 40})
      CHECK(pixelDistance(frames[index].row(8)[x], over(source.row(8)[x], page)) <= tolerance);
  }
}

}  // namespace

TEST_CASE("APNG, WebP and WebM keep the colours and the alpha") {
  const ScratchFolder folder;
  const Size size{49, 17};
  for (const auto* name : {"a.apng", "a.webp", "a.webm"}) save(stripes(size), folder / name, {.loops = 1});
  checkStripes(framesByFfmpeg(folder / "a.apng", size), 0, 0);
  checkStripes(framesByImageMagick(folder / "a.webp", size), 0, 6);
  checkStripes(framesByFfmpeg(folder / "a.webm", size, {"-c:v", "libvpx-vp9"}), 0, 6);
}

TEST_CASE("a WebM has an alpha stream only if some frame needs one, however late") {
  const ScratchFolder folder;
  const auto fading = [](float alpha) {
    return painted(
        {16, 16},
        [=](float, float, float t) {
          return Color{1, 0, 0, t < 0.7 ? 1 : alpha};
        },
        Seconds{0.1});
  };
  const auto hasAlpha = [&](float alpha) {
    save(fading(alpha), folder / "a.webm");
    return mentions(run({"ffprobe", folder / "a.webm"}).err, "alpha_mode");
  };
  CHECK(!hasAlpha(1));
  CHECK(hasAlpha(0));
  const std::vector<Framebuffer> frames = framesByFfmpeg(folder / "a.webm", {16, 16}, {"-c:v", "libvpx-vp9"});
  REQUIRE(frames.size() == 5);
  CHECK((frames[0].row(8)[8] >> 24 == 255 && frames[4].row(8)[8] == 0));
}

TEST_CASE("an MP4 of odd sides plays on its matte, with its index first and its colours labelled") {
  const ScratchFolder folder;
  save(stripes({49, 17}), folder / "a.mp4", {.matte = colors::white});
  checkStripes(framesByFfmpeg(folder / "a.mp4", {50, 18}), 0xffffffff, 6);
  CHECK(outputOf({"ffprobe", "-show_entries", "stream=codec_name,pix_fmt,color_space,duration", "-of", "csv=p=0",
                  folder / "a.mp4"}) == "h264,yuv420p,bt709,0.100000\n");
  const std::string bytes = readWholeFile(folder / "a.mp4");
  CHECK(bytes.find("moov") < bytes.find("mdat"));
}

TEST_CASE("each format plays as often as was asked") {
  const ScratchFolder folder;
  const Animation clip = stripes({16, 16});
  const std::string apng = exported(clip, "a.apng", {.loops = 3}).bytes;
  CHECK(apng.at(apng.find("acTL") + 11) == 3);
  const std::string webp = exported(clip, "a.webp", {.loops = 3}).bytes;
  CHECK(webp.at(webp.find("ANIM") + 12) == 3);
  save(clip, folder / "a.mp4", {.loops = 3});
  CHECK(framesByFfmpeg(folder / "a.mp4", clip.size).size() == 15);
}

TEST_CASE("a missing or failing ffmpeg is reported, and harms no file") {
  const ScratchFolder tools;
  const ScratchFolder folder;
  const std::string file = folder.write("a.mp4", "old");
  const auto attempt = [&] { return run({"env", "PATH=" + tools.path().string(), program(), "-o", file}); };

  Outcome outcome = attempt();
  CHECK(outcome.status == 1);
  CHECK(outcome.said("ffmpeg program, which is not installed"));

  std::filesystem::permissions(tools.write("ffmpeg", "#!/bin/sh\necho half; echo Unknown encoder >&2; exit 1\n"),
                               std::filesystem::perms::owner_all);
  outcome = attempt();
  CHECK(outcome.status == 1);
  CHECK(outcome.said("ffmpeg failed: Unknown encoder"));
  CHECK(readWholeFile(file) == "old");
  CHECK(folder.names() == Arguments{"a.mp4"});
}
