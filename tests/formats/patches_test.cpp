#include <heartloop/formats/picture_file.h>

#include "support/exports.h"
#include "support/fidelity.h"
#include "support/pixels.h"

using namespace heartloop;
using namespace heartloop::test;

namespace {

/// Each of `count` frames that differs from the one before.
std::vector<Framebuffer> distinctFrames(const Animation& animation, int count) {
  std::vector<Framebuffer> frames;
  for (int index = 0; index < count; ++index) {
    Framebuffer frame = renderFrame(animation, double(index) / count, animation.size);
    if (frames.empty() || frame != frames.back()) frames.push_back(std::move(frame));
  }
  return frames;
}

/// A dot crosses a backdrop of still noise, and another blinks in the far corner.
Animation dotsOnNoise(float noiseAlpha, float dotAlpha) {
  const auto colorAt = [=](float x, float y, float t) {
    if (std::hypot(x - 60 * t, y - 8) < 6 || (x > 60 && y > 40)) return Color{1, t, 0, dotAlpha};
    return Color::hex(std::minstd_rand(unsigned(std::pow(x * 64 + y, 2)))())
        .withAlpha(y > 20 && int(x) % 5 == 0 ? noiseAlpha : 1);
  };
  return painted({64, 48}, colorAt, Seconds{0.2});
}

std::vector<int> apngDelays(const std::string& file) {
  std::vector<int> delays;
  for (std::size_t at = file.find("fcTL"); at != std::string::npos; at = file.find("fcTL", at + 1)) {
    const auto word = [&](int offset) {
      return std::uint8_t(file[at + offset]) << 8 | std::uint8_t(file[at + offset + 1]);
    };
    delays.push_back(word(24) * 1000 / word(26));
  }
  return delays;
}

}  // namespace

TEST_CASE("an APNG and a lossless WebP show exactly their frames, through any changes of transparency") {
  const ScratchFolder folder;
  for (const Animation& clip : {jumpingBoxes(1), jumpingBoxes(2), jumpingBoxes(3), jumpingBoxes(4), dotsOnNoise(1, 1),
                                dotsOnNoise(0.5F, 1), dotsOnNoise(1, 0.5F), swirl({37, 21}, Seconds{0.2})}) {
    save(clip, folder / "a.apng");
    save(clip, folder / "a.webp", {.quality = 100});
    const std::vector<Framebuffer> frames = distinctFrames(clip, 10);
    CHECK((framesByFfmpeg(folder / "a.apng", clip.size) == frames));
    CHECK((framesByImageMagick(folder / "a.webp", clip.size) == frames));
  }
}

TEST_CASE("below quality 100 an APNG has one palette, which holds a few colours exactly, alpha and all") {
  const ScratchFolder folder;
  const Animation sticker = painted(
      {40, 30},
      [](float x, float y, float t) {
        const Color dot{1, t, 0, t < 0.5 ? 1 : 0.4F};
        return std::hypot(x - 40 * t, y - 15) < 9 ? dot : Color{0, 0, 1, float(int(x * y) % 5) / 4};
      },
      Seconds{0.2});
  for (const Animation& clip : {jumpingBoxes(1), jumpingBoxes(3), sticker}) {
    save(clip, folder / "a.apng", {.quality = 99});
    CHECK((framesByFfmpeg(folder / "a.apng", clip.size) == distinctFrames(clip, 10)));
  }
}

TEST_CASE("dithering softens the bands of an APNG with too few colours") {
  const Animation clip = swirl({200, 150}, Seconds{0.02});
  const auto blurredFidelity = [&](bool dither) {
    Fidelity fidelity;
    fidelity.add(decodePicture(exported(clip, "a.apng", {.quality = 60, .dither = dither}).bytes),
                 renderFrame(clip, 0, clip.size));
    return fidelity.blurred();
  };
  CHECK(blurredFidelity(true) > blurredFidelity(false) + 1.5);
}

TEST_CASE("an APNG gives up colours before frames, to fit a limit") {
  const ScratchFolder folder;
  const auto ripples = [](float x, float y, float t) {
    const float height = 0.5F + 0.4F * std::sin(std::hypot(x - 9 * t, y) / 3);
    return Color{height, 1 - height, height * height};
  };
  const Animation clip = painted({64, 48}, ripples, Seconds{0.4});
  save(clip, folder / "a.apng", {.maxBytes = std::ssize(exported(clip, "a.apng").bytes) / 2});
  const std::vector<Framebuffer> frames = framesByFfmpeg(folder / "a.apng", clip.size);
  REQUIRE(frames.size() == 20);
  CHECK(shareDiffering(frames[10], renderFrame(clip, 0.5, clip.size), 4) == 0);
}

TEST_CASE("a still backdrop is paid for once in an APNG") {
  const Animation clip = dotsOnNoise(0.5F, 1);
  CHECK(exported(clip, "a.apng").bytes.size() < 2 * exported(clip, "a.png").bytes.size());
}

TEST_CASE("an APNG's delays sum to the loop's length, with equal frames merged, however long they last") {
  const auto blink = [](double seconds) {
    return painted(
        {2, 2}, [](float, float, float t) { return t < 0.25 ? colors::white : colors::red; }, Seconds{seconds});
  };
  CHECK(apngDelays(exported(blink(1), "a.apng", {.fps = 8}).bytes) == std::vector{250, 750});
  CHECK(apngDelays(exported(blink(100), "a.apng", {.fps = 1}).bytes) == std::vector{25'000, 37'500, 37'500});
  CHECK(apngDelays(exported(swirl({4, 4}, Seconds{0.1}), "a.apng", {.fps = 30}).bytes) == std::vector{33, 33, 34});
}

TEST_CASE("a WebP's delays are those of its frames, and one frame makes a still picture") {
  const ScratchFolder folder;
  const Animation clip = swirl({20, 20}, Seconds{0.3});
  save(clip, folder / "a.webp", {.fps = 10});
  CHECK(outputOf({"identify", "-format", "%T ", folder / "a.webp"}) == "10 10 10 ");
  save(clip, folder / "a.webp", {.frames = FrameRange{0, 1}, .quality = 100});
  CHECK(framesByFfmpeg(folder / "a.webp", clip.size).at(0) == renderFrame(clip, 0, clip.size));
}

TEST_CASE("a WebP follows a slow fade, with no stale blocks") {
  const ScratchFolder folder;
  const Animation fade = painted({32, 32}, [](float x, float, float t) {
    return Color{0.3F + 0.3F * t, x < 4 ? std::fmod(10 * t, 1.0F) : 0.5F, x > 28 ? std::fmod(10 * t, 1.0F) : 0.5F};
  });
  save(fade, folder / "a.webp");
  const std::vector<Framebuffer> frames = framesByImageMagick(folder / "a.webp", fade.size);
  REQUIRE(frames.size() == 50);
  for (int index = 0; index < 50; ++index) {
    CHECK(pixelDistance(frames[index].row(16)[16], renderFrame(fade, index / 50.0, fade.size).row(16)[16]) <= 4);
  }
}

TEST_CASE("the bytes of an APNG or WebP, fitted or not, do not depend on the threads, and need no other program") {
  const ScratchFolder folder;
  for (const std::string name : {"a.apng", "a.webp"}) {
    for (const std::string limit : {"1GB", "12k"}) {
      const auto bytesWith = [&](const std::string& threads) {
        outputOf({"env", "PATH=", program(), "--size", "80x60", "--fps", "20", "--max-bytes", limit, "--threads",
                  threads, "-o", folder / name});
        return readWholeFile(folder / name);
      };
      CHECK((bytesWith("1") == bytesWith("5")));
    }
  }
}
