#include <heartloop/formats/picture_file.h>

#include <numeric>

#include "support/exports.h"

using namespace heartloop;
using namespace heartloop::test;

TEST_CASE("a byte limit is nearly used, and costs quality, then frames, then size, but never length") {
  const Animation clip = swirl({64, 48});
  const auto whole = std::ssize(exported(clip, "a.gif", {.quality = 100}).bytes);
  CHECK(std::ssize(exported(clip, "a.gif", {.maxBytes = whole}).bytes) == whole);

  std::vector<int> counts;
  std::vector<int> widths;
  for (const double share : {0.8, 0.5, 0.3, 0.15, 0.07, 0.03}) {
    CAPTURE(share);
    const auto limit = std::int64_t(share * double(whole));
    const Exported result = exported(clip, "a.gif", {.maxBytes = limit});
    const DecodedGif gif = decodeGif(result.bytes);
    CHECK(std::ssize(result.bytes) <= limit);
    CHECK(100 * std::ssize(result.bytes) >= 85 * limit);
    CHECK(std::reduce(gif.delays.begin(), gif.delays.end()) == 100);
    CHECK((gif.size == clip.size || gif.frames.size() == 10));
    CHECK(mentions(result.said, "chose quality"));
    counts.push_back(int(gif.frames.size()));
    widths.push_back(gif.size.width);
  }
  CHECK((counts.front() == 50 && counts.back() == 10 && widths.back() < 64));
  CHECK(std::ranges::is_sorted(widths, std::greater()));
}

TEST_CASE("a limit is nearly used even where quality changes nothing") {
  const Animation checks = painted({64, 48}, [](float x, float y, float t) {
    return std::sin(x * y / 9 + 40 * t) > 0 ? colors::white : colors::black;
  });
  const auto limit = std::ssize(exported(checks, "a.gif").bytes) * 3 / 4;
  const auto bytes = std::ssize(exported(checks, "a.gif", {.maxBytes = limit}).bytes);
  CHECK((bytes <= limit && 100 * bytes >= 85 * limit));
}

TEST_CASE("a still is scaled down to fit, and keeps its shape") {
  const Exported result = exported(swirl({200, 100}), "a.png", {.maxBytes = 3000});
  const Size size = decodePicture(result.bytes).size();
  CHECK((result.bytes.size() <= 3000 && result.bytes.size() >= 2550));
  CHECK(std::abs(size.width - 2 * size.height) <= 1);
}

TEST_CASE("an impossible limit is an error, and writes nothing") {
  const ScratchFolder folder;
  CHECK(mentions(errorFrom([&] { save(swirl({64, 48}), folder / "a.gif", {.maxBytes = 100}); }), "cannot fit"));
  CHECK(folder.names().empty());
}

TEST_CASE("a preset keeps its size exactly, and the loop's length, within its frames and bytes") {
  struct Limits {
    std::string preset;
    Size size;
    std::size_t bytes;
    std::size_t frames;
  };
  const Limits table[] = {{"slack-emoji", {128, 128}, 127'999, 50},
                          {"Discord-Emoji", {128, 128}, 256'000, 65},
                          {"discord-sticker", {320, 320}, 512'000, 65},
                          {"twitch-emote", {112, 112}, 1'000'000, 60},
                          {"github", {60, 40}, 10'000'000, 65}};
  const ScratchFolder folder;
  for (const Limits& limits : table) {
    CAPTURE(limits.preset);
    outputOf({program(), "--for", limits.preset, "--size", "60x40", "--duration", "1.3", "-o", folder / "a.gif"});
    const std::string file = readWholeFile(folder / "a.gif");
    const DecodedGif gif = decodeGif(file);
    CHECK(gif.size == limits.size);
    CHECK(file.size() <= limits.bytes);
    CHECK(gif.frames.size() <= limits.frames);
    CHECK(std::reduce(gif.delays.begin(), gif.delays.end()) == 130);
  }
  CHECK(mentions(errorFrom([&] {
                   save(swirl({8, 8}, Seconds{6}), folder / "b.gif", {.preset = "discord-sticker"});
                 }),
                 "5 seconds"));
  CHECK(mentions(errorFrom([&] { save(swirl({8, 8}), folder / "b.gif", {.preset = "slack"}); }), "slack-emoji"));
}
