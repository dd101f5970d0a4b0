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

/// Codes each frame once it has seen the next. The one after the last is the first.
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
    std::swap(previous_, current_);
    std::swap(current_, next_);
    flatten(frame, next_);
    if (added_ == 0) {
      first_ = next_;
    } else {
      write(previous_, current_, next_);
    }
    ++added_;
  }

  void finish() override {
    write(current_, next_, first_);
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

  void write(const gif::Plane<Pixel>& previous, const gif::Plane<Pixel>& current, const gif::Plane<Pixel>& next) {
    // The delays sum to the loop's length, so rounding never drifts.
    const std::int64_t length = std::llround(clip_.seconds * 100);
    const auto start = [&](int frame) { return length * frame / clip_.frames; };
    container_.add(coder_.code(previous, current, next), int(start(added_) - start(added_ - 1)));
  }

  Clip clip_;
  gif::Container container_;
  gif::FrameCoder coder_;
  gif::Plane<Pixel> first_;
  gif::Plane<Pixel> previous_;
  gif::Plane<Pixel> current_;
  gif::Plane<Pixel> next_;
  int added_ = 0;
};

}  // namespace

Format gifFormat() { return {.extension = ".gif", .open = openEncoder<GifEncoder>, .tick = 0.01, .fewestTicks = 2}; }

}  // namespace heartloop
