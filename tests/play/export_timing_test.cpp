#include <heartloop/formats/picture_file.h>

#include <mutex>
#include <numeric>
#include <set>

#include "support/exports.h"
#include "support/pixels.h"

using namespace heartloop;
using namespace heartloop::test;

namespace {

int lengthOf(const DecodedGif& gif) { return std::reduce(gif.delays.begin(), gif.delays.end()); }

Animation tinyLoop(double seconds = 1) { return swirl({4, 4}, Seconds{seconds}); }

/// The moments that an export draws.
std::multiset<double> momentsOf(std::string_view name, const ExportOptions& options) {
  std::mutex mutex;
  std::multiset<double> moments;
  const auto draw = [&](Canvas&, double t) {
    const std::scoped_lock lock(mutex);
    moments.insert(t);
  };
  save({draw, Seconds{1}, {4, 4}}, ScratchFolder() / name, options);
  return moments;
}

}  // namespace

TEST_CASE("a GIF at 60 frames a second has 50, says so, and keeps its length") {
  const Exported result = exported(tinyLoop(), "a.gif", {.fps = 60});
  CHECK(decodeGif(result.bytes).delays == std::vector(50, 2));
  CHECK(mentions(result.said, "50 frames a second"));
  CHECK(!mentions(exported(tinyLoop(), "a.gif").said, "a second"));
}

TEST_CASE("a GIF's delays are even, never under 2, and sum to the loop's length") {
  const DecodedGif thirty = gifOf(tinyLoop(), {.fps = 30});
  CHECK(thirty.delays.size() == 30);
  CHECK(std::vector(thirty.delays.begin(), thirty.delays.begin() + 3) == std::vector{3, 3, 4});
  for (const double seconds : {0.02, 0.03, 0.29, 1.0, 1.237, 7.0}) {
    for (const double fps : {0.01, 7.0, 24.0, 30.0, 49.9, 1000.0}) {
      const DecodedGif gif = gifOf(tinyLoop(seconds), {.fps = fps});
      const auto [shortest, longest] = std::ranges::minmax(gif.delays);
      CHECK(lengthOf(gif) == std::lround(100 * seconds));
      CHECK((shortest >= 2 && longest - shortest <= 1));
    }
  }
}

TEST_CASE("a heart at 72 beats a minute makes 41 frames that last 0.83 s") {
  const ScratchFolder folder;
  outputOf({program(), "--bpm", "72", "--size", "16x16", "-o", folder / "a.gif"});
  const DecodedGif gif = decodeGif(readWholeFile(folder / "a.gif"));
  CHECK(gif.frames.size() == 41);
  CHECK(lengthOf(gif) == 83);
}

TEST_CASE("frame i of N shows the moment i / N, once, so the seam is a step like any other") {
  CHECK(momentsOf("a.gif", {.fps = 4}) == std::multiset{0.0, 0.25, 0.5, 0.75});
  CHECK(momentsOf("%d.png", {.fps = 4, .frames = FrameRange{2, 9}}) == std::multiset{0.5, 0.75});
  CHECK(momentsOf("a.png", {.at = 0.3}) == std::multiset{0.3});
  CHECK(momentsOf("a.gif", {.fps = 2, .motionBlur = 2}) == std::multiset{0.0, 0.25, 0.5, 0.75});
  CHECK(momentsOf("a.png", {.fps = 2, .at = 0.875, .motionBlur = 2}) == std::multiset{0.875, 0.125});
  CHECK(momentsOf("a.mp4", {.fps = 4, .loops = 3, .maxBytes = 100'000}).size() == 4);
  CHECK(momentsOf("a.gif", {.fps = 20, .maxBytes = 400}).size() == 20);
}

TEST_CASE("a loop starts from the moment that is asked for, and wraps to exactly 0") {
  CHECK(momentsOf("a.gif", {.fps = 2, .at = 0.75}) == std::multiset{0.75, 0.25});
  for (int tenths = 0; tenths < 10; ++tenths) {
    CHECK(*momentsOf("a.apng", {.fps = 30, .at = tenths / 10.0}).begin() < 1e-9);
  }
  const Animation clip = swirl({8, 8});
  CHECK(decodePicture(exported(clip, "a.apng", {.fps = 4, .at = 0.5}).bytes) == renderFrame(clip, 0.5, clip.size));
}

TEST_CASE("a GIF plays for ever, or as often as was asked") {
  CHECK(gifOf(tinyLoop()).repeats == 0);
  CHECK(!gifOf(tinyLoop(), {.loops = 1}).repeats);
  CHECK(gifOf(tinyLoop(), {.loops = 3}).repeats == 2);
  CHECK(gifOf(tinyLoop(), {.loops = 65535}).repeats == 65534);
}

TEST_CASE("a slice has the numbers and pixels of the full run") {
  const ScratchFolder folder;
  const Animation clip = swirl({20, 10});
  save(clip, folder / "f%02d.png", {.fps = 10, .frames = FrameRange{3, 5}});
  CHECK(folder.names() == Arguments{"f03.png", "f04.png"});
  CHECK(loadPicture(folder / "f04.png") == renderFrame(clip, 0.4, clip.size));
  CHECK(gifOf(clip, {.fps = 10, .frames = FrameRange{3, 5}}).delays == std::vector{10, 10});
  CHECK_THROWS_AS(save(clip, folder / "f%02d.png", {.fps = 10, .frames = FrameRange{10, 12}}), UsageError);
  CHECK_THROWS_AS(save(clip, folder / "still.png", {.frames = FrameRange{0, 2}}), UsageError);
}

TEST_CASE("motion blur averages in linear light, and leaves what stands still exactly as it is") {
  const Animation flashes = painted({3, 1}, [](float x, float, float t) {
    if (x == 0) return t < 0.5 ? colors::white : colors::black;
    if (x == 1) return t < 0.5 ? Color::hex(0x4080c0) : colors::transparent;
    return Color{0.1F, 0.5F, 0.9F, 0.3F};
  });
  const Framebuffer mean = decodePicture(exported(flashes, "a.png", {.fps = 1, .motionBlur = 8}).bytes);
  CHECK(mean.row(0)[0] == 0xffbcbcbc);  // Half the light is 188 in sRGB.
  CHECK(pixelDistance(mean.row(0)[1], 0x80204060) <= 1);
  CHECK(mean.row(0)[2] == renderFrame(flashes, 0, flashes.size).row(0)[2]);
}

TEST_CASE("progress only rises, and ends at 1") {
  for (const auto& [name, limit] : {std::pair{"a.gif", 0}, {"%d.png", 0}, {"a.gif", 3000}}) {
    std::vector<double> shares;
    ExportOptions options{.progress = [&](double share) { shares.push_back(share); }};
    if (limit > 0) options.maxBytes = limit;
    save(swirl({16, 16}), ScratchFolder() / name, options);
    CHECK(std::ranges::is_sorted(shares));
    CHECK(shares.back() == 1);
  }
}
