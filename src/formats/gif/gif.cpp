#include <heartloop/core/parallel.h>
#include <heartloop/formats/format.h>

#include "core/alpha.h"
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

  Remainder add(const Framebuffer& frame) override {
    Remainder left;
    parallelFor(2, [&](int job) {
      if (job == 0 && added_ > 1) left.write = coded(current_);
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
    return left;
  }

  void finish() override {
    if (added_ > 1) coded(current_)();
    coder_.survey(current_, next_, first_);
    coded(next_)();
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

  /// Returns what writes it.
  std::function<void()> coded(const gif::Plane<Pixel>& surveyed) {
    const int frame = coded_++;
    return [this, frame, image = coder_.code(surveyed)]() mutable {
      container_.add(std::move(image), clip_.ticksBetween(frame, frame + 1, 100));
    };
  }

  Clip clip_;
  gif::Container container_;
  gif::FrameCoder coder_;
  gif::Plane<Pixel> first_;
  gif::Plane<Pixel> previous_;
  gif::Plane<Pixel> current_;
  gif::Plane<Pixel> next_;
  int added_ = 0;
  int coded_ = 0;
};

}  // namespace

Format gifFormat() { return {.extension = ".gif", .open = openEncoder<GifEncoder>, .tick = 0.01, .fewestTicks = 2}; }

}  // namespace heartloop
