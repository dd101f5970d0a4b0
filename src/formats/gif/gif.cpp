#include <heartloop/core/parallel.h>
#include <heartloop/formats/format.h>

#include <cmath>

#include "formats/alpha.h"
#include "formats/gif/frame_coder.h"

namespace heartloop {
namespace {

/// On a matte, an edge fades into the page. Without one it keeps its own colour up to where it is half covered, so
/// there is no fringe on any page.
Pixel opaqueOrAbsent(Pixel pixel, Pixel matte) {
  constexpr Pixel faintest = 3;
  if (pixel >> 24 < (matte != 0 ? faintest : 128)) return 0;
  return matte != 0 ? over(pixel, matte) : straightened(pixel) | gif::opaque;
}

/// Surveys each frame once it has seen the next; the one after the last is the first. Coding waits for the following
/// call, which so opens with the palette. Only one thread can fit that, and meanwhile another has a frame to flatten
/// and a new one to draw.
class GifEncoder final : public Encoder {
 public:
  GifEncoder(OutputFile& file, const Clip& clip)
      : clip_(clip),
        container_(file, clip.size, clip.loops),
        coder_(clip.size, clip.quality, clip.dither),
        first_(clip.size),
        previous_(clip.size),
        current_(clip.size),
        next_(clip.size) {}

  void add(const Framebuffer& frame) override {
    parallelFor(2, [&](int job) {
      if (job == 0 && added_ > 1) write(current_);
      if (job == 1) flatten(frame, previous_);  // The survey has finished with that plane.
    });
    std::swap(previous_, current_);
    std::swap(current_, next_);
    if (added_ == 0) {
      first_ = next_;
    } else {
      coder_.survey(previous_, current_, next_);
    }
    ++added_;
  }

  void finish() override {
    if (added_ > 1) write(current_);
    coder_.survey(current_, next_, first_);
    write(next_);
    container_.finish();
  }

 private:
  void flatten(const Framebuffer& frame, gif::Plane<Pixel>& plane) const {
    constexpr int stripHeight = 64;
    const auto flattened = [&](Pixel pixel) { return opaqueOrAbsent(pixel, clip_.matte); };
    parallelFor(piecesToCover(frame.height(), stripHeight), [&](int strip) {
      for (int y = strip * stripHeight; y < std::min((strip + 1) * stripHeight, frame.height()); ++y) {
        convertTranslucent(frame.row(y), plane.row(y), flattened);
      }
    });
  }

  void write(const gif::Plane<Pixel>& surveyed) {
    // The delays sum to the loop's length, so rounding never drifts.
    const std::int64_t length = std::llround(clip_.seconds * 100);
    const auto start = [&](int frame) { return length * frame / clip_.frames; };
    container_.add(coder_.code(surveyed), int(start(written_ + 1) - start(written_)));
    ++written_;
  }

  Clip clip_;
  gif::Container container_;
  gif::FrameCoder coder_;
  gif::Plane<Pixel> first_;
  gif::Plane<Pixel> previous_;
  gif::Plane<Pixel> current_;
  gif::Plane<Pixel> next_;
  int added_ = 0;
  int written_ = 0;
};

}  // namespace

Format gifFormat() { return {.extension = ".gif", .open = openEncoder<GifEncoder>, .tick = 0.01, .fewestTicks = 2}; }

}  // namespace heartloop
