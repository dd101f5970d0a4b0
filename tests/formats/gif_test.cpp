#include <heartloop/core/parallel.h>
#include <heartloop/draw/shapes.h>
#include <heartloop/formats/picture_file.h>

#include <random>
#include <utility>

#include "support/exports.h"
#include "support/fidelity.h"
#include "support/pixels.h"

using namespace heartloop;
using namespace heartloop::test;

namespace {

Framebuffer frameOf(const Animation& animation, const DecodedGif& gif, std::size_t index) {
  return renderFrame(animation, double(index) / double(gif.frames.size()), animation.size);
}

Fidelity fidelityOf(const DecodedGif& gif, const Animation& animation) {
  Fidelity fidelity;
  for (std::size_t i = 0; i < gif.frames.size(); ++i) fidelity.add(gif.frames[i], frameOf(animation, gif, i));
  return fidelity;
}

/// How many pixels of all the frames `isWrong(shown, source)` holds for.
template <class IsWrong>
int countWrong(const DecodedGif& gif, const Animation& animation, IsWrong isWrong) {
  int count = 0;
  for (std::size_t i = 0; i <= gif.frames.size(); ++i) {
    const Framebuffer& shown = i < gif.frames.size() ? gif.frames[i] : gif.secondStart;
    const Framebuffer source = frameOf(animation, gif, i % gif.frames.size());
    for (int y = 0; y < gif.size.height; ++y) {
      for (int x = 0; x < gif.size.width; ++x) count += int(isWrong(shown.row(y)[x], source.row(y)[x]));
    }
  }
  return count;
}

/// How often a pixel changes in the GIF although the scene has had it as it is for `grace` frames more than one.
int countShimmer(const DecodedGif& gif, const Animation& animation, std::size_t grace) {
  int count = 0;
  for (std::size_t i = 1; i < gif.frames.size(); ++i) {
    const Framebuffer earlier = frameOf(animation, gif, i - std::min(i, 1 + grace));
    const Framebuffer before = frameOf(animation, gif, i - 1);
    const Framebuffer now = frameOf(animation, gif, i);
    for (int y = 0; y < gif.size.height; ++y) {
      for (int x = 0; x < gif.size.width; ++x) {
        const bool still = now.row(y)[x] == before.row(y)[x] && now.row(y)[x] == earlier.row(y)[x];
        count += int(still && gif.frames[i].row(y)[x] != gif.frames[i - 1].row(y)[x]);
      }
    }
  }
  return count;
}

/// Its radius falls from 0.9 to 0.2, or rises, and jumps back at the seam.
Animation discOnNothing(Color color, bool shrinks = true) {
  const auto draw = [=](Canvas& canvas, double t) {
    canvas.fill(circlePath(float(shrinks ? 0.9 - 0.7 * t : 0.2 + 0.7 * t)), color);
  };
  return {draw, Seconds{0.2}, {48, 40}};
}

Color backdrop(float x, float y) { return {x / 100, y / 70, 0.5F}; }

}  // namespace

TEST_CASE("at quality 100, a GIF of few colours is exact, through any changes of transparency") {
  for (unsigned seed = 0; seed < 120; ++seed) {
    CAPTURE(seed);
    const Animation boxes = jumpingBoxes(seed);
    CHECK(countWrong(gifOf(boxes, {.quality = 100}), boxes, std::not_equal_to()) == 0);
  }
}

TEST_CASE("a shape on transparent leaves no trail and has no fringe, across the seam too") {
  for (const Color color : {colors::black, colors::white, Color::hex(0xff8040)}) {
    for (const bool shrinks : {false, true}) {
      const Animation disc = discOnNothing(color, shrinks);
      const auto isWrong = [&](Pixel shown, Pixel source) {
        return source >> 24 < 128 ? shown != 0 : pixelDistance(shown, toPixel(color)) > 2;
      };
      CHECK(countWrong(gifOf(disc), disc, isWrong) == 0);
    }
  }
}

TEST_CASE("on a page of the matte's colour, soft edges look as they were drawn") {
  const Animation disc = discOnNothing(colors::red);
  const Pixel page = 0xff2060c0;
  const auto isWrong = [&](Pixel shown, Pixel source) {
    return source == 0 ? shown != 0 : pixelDistance(over(shown, page), over(source, page)) > 2;
  };
  CHECK(countWrong(gifOf(disc, {.quality = 100, .matte = toColor(page)}), disc, isWrong) == 0);
}

TEST_CASE("a still gradient stays still behind a moving shape, at any quality") {
  const auto scene = [](Color around) {
    return painted(
        {100, 70},
        [=](float x, float y, float t) {
          if (std::hypot(x - 10 - 80 * t, y - 35) < 30 - 20 * t) return Color{1, t, y / 70};
          return std::abs(y - 35) < 15 ? backdrop(x, y) : around;
        },
        Seconds{0.3});
  };
  for (const Color around : {colors::black, colors::transparent}) {
    for (const int quality : {20, 75, 100}) {
      CAPTURE(quality);
      CAPTURE(around.a);
      // Transparency makes frames repeat their still colours, and with too many of those a new one may settle late.
      CHECK(countShimmer(gifOf(scene(around), {.quality = quality}), scene(around), around.a == 0 ? 1 : 0) == 0);
    }
  }
}

TEST_CASE("a frame holds only the area that changes, and the first holds everything") {
  const Animation blinking = painted({100, 70}, [](float x, float y, float t) {
    return t >= 0.5 && x >= 20 && x < 30 && y >= 40 && y < 45 ? colors::white : backdrop(x, y);
  });
  const DecodedGif gif = gifOf(blinking, {.fps = 4});
  CHECK(gif.areas == std::vector<Rect>{{0, 0, 100, 70}, {0, 0, 1, 1}, {20, 40, 30, 45}, {0, 0, 1, 1}});
  CHECK(shareDiffering(gif.frames[0], frameOf(blinking, gif, 0), 24) == 0);
}

TEST_CASE("shapes that jump about a plain background cost no more than drawing each frame afresh") {
  const auto dots = [](Canvas& canvas, double t) {
    canvas.setBackground(colors::white);
    std::minstd_rand random(unsigned(1000 * t) + 1);
    const auto anywhere = [&] { return float(random() % 2000) / 1000 - 1; };
    for (int dot = 0; dot < 60; ++dot)
      canvas.fill(circlePath(0.06F), colors::red, Transform::translation({anywhere(), anywhere()}));
  };
  const Animation clip{dots, Seconds{0.2}, {200, 200}};
  const std::size_t firstFrame = exported(clip, "a.gif", {.frames = FrameRange{0, 1}, .quality = 100}).bytes.size();
  CHECK(exported(clip, "a.gif", {.quality = 100}).bytes.size() < 11 * firstFrame);
}

TEST_CASE("a slow fade has no patches, no stale rectangles and no drift") {
  const Animation fade = painted(
      {120, 60},
      [](float x, float y, float t) {
        return std::hypot(x - 120 * t, y - 20) < 8 ? colors::red : Color{0.2F + 0.1F * t, 0.3F + 0.05F * t, 0.4F};
      },
      Seconds{2});
  const auto offBy = [](int levels) {
    return [=](Pixel shown, Pixel source) { return pixelDistance(shown, source) > levels; };
  };
  CHECK(countWrong(gifOf(fade), fade, offBy(0)) < 100 * 120 * 60 / 2000);
  CHECK(countWrong(gifOf(fade), fade, offBy(3)) == 0);

  const Animation shaded = painted(
      {120, 60},
      [](float x, float, float t) {
        return Color{x / 200 + 0.1F * t, 0.3F + 0.05F * t, 0.4F};
      },
      Seconds{2});
  CHECK(countWrong(gifOf(shaded), shaded, offBy(8)) == 0);
  CHECK(fidelityOf(gifOf(shaded), shaded).blurred() > 50);
}

TEST_CASE("dithering removes the bands from a gradient of too many colours") {
  const Animation gradient = painted(
      {400, 200}, [](float x, float y, float) { return backdrop(x / 4, y / 4); }, Seconds{0.02});
  CHECK(fidelityOf(gifOf(gradient), gradient).blurred() >
        fidelityOf(gifOf(gradient, {.dither = false}), gradient).blurred() + 4);
}

TEST_CASE("a higher quality looks better, and the sizes span a wide range") {
  const Animation clip = swirl({96, 64}, Seconds{0.2});
  std::vector<std::size_t> sizes;
  double lastFidelity = 0;
  for (const int quality : {1, 15, 30, 45, 60, 75, 100}) {
    const std::string file = exported(clip, "a.gif", {.quality = quality}).bytes;
    const double fidelity = fidelityOf(decodeGif(file), clip).plain();
    CHECK(fidelity > std::exchange(lastFidelity, fidelity));
    sizes.push_back(file.size());
  }
  CHECK(std::ranges::is_sorted(sizes));
  CHECK(sizes.back() > 5 * sizes.front());
}

TEST_CASE("a GIF's bytes depend on neither the threads nor the instruction set") {
  const Animation clip = swirl({419, 331}, Seconds{0.1});  // Enough for several bands, each with several dictionaries.
  const auto bytesWith = [&](int threads, Simd simd) {
    std::string bytes;
    limitSimd(simd);
    withThreads(threads, [&] { bytes = exported(clip, "a.gif").bytes; });
    limitSimd(Simd::best);
    return bytes;
  };
  const std::string bytes = bytesWith(1, Simd::best);
  CHECK((bytes == bytesWith(2, Simd::avx2)));
  CHECK((bytes == bytesWith(5, Simd::baseline)));
  CHECK(fidelityOf(decodeGif(bytes), clip).plain() > 25);
}

TEST_CASE("ffmpeg and ImageMagick show the same frames as the specification does") {
  const ScratchFolder folder;
  for (const Animation& clip : {swirl({320, 240}, Seconds{0.06}), discOnNothing(colors::black), jumpingBoxes(1)}) {
    save(clip, folder / "a.gif");
    const DecodedGif gif = decodeGif(readWholeFile(folder / "a.gif"));
    CHECK((framesByFfmpeg(folder / "a.gif", clip.size) == gif.frames));
    CHECK((framesByImageMagick(folder / "a.gif", clip.size) == gif.frames));
  }
}

TEST_CASE("the default GIF is faithful to its frames") {
  const ScratchFolder folder;
  outputOf({program(), "-o", folder / "a.gif"});
  outputOf({program(), "-o", folder / "%d.png"});
  const DecodedGif gif = decodeGif(readWholeFile(folder / "a.gif"));
  REQUIRE(gif.frames.size() == 50);
  for (int index = 0; index < 50; index += 7) {
    Fidelity fidelity;
    fidelity.add(gif.frames[index], loadPicture(folder / (std::to_string(index) + ".png")));
    CHECK(fidelity.plain() > 46);
    CHECK(fidelity.blurred() > 52);
  }
}
