/// One palette for all the frames of a clip, with alpha, as a lossy APNG needs.
#pragma once

#include <heartloop/formats/format.h>

#include "formats/gif/palette.h"

namespace heartloop {

class SharedPalette {
 public:
  /// Fitted to frames from all through the clip. Its quality sets how many colours there are.
  explicit SharedPalette(const Clip& clip);

  /// Index 0 is transparent.
  [[nodiscard]] std::vector<Pixel> colors() const;

  /// Within `area`, each pixel of the result has its colour's index in place of blue, and that colour's alpha.
  [[nodiscard]] Framebuffer indexed(const Framebuffer& frame, Rect area) const;

 private:
  [[nodiscard]] int indexFor(Pixel color, Pixel neighbour, int x, int y) const;

  gif::Palette visible_;
  bool dither_;
};

}  // namespace heartloop
