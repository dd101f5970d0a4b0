/// Turns each frame into the smallest change to what the viewer already shows.
#pragma once

#include "formats/gif/container.h"
#include "formats/gif/samples.h"

namespace heartloop::gif {

class FrameCoder {
 public:
  /// `quality` is from 1 to 100.
  FrameCoder(Size size, double quality, bool dither);

  /// Each frame, in order, is surveyed and then coded. Before the first frame, `previous` is transparent.
  void survey(const Plane<Pixel>& previous, const Plane<Pixel>& current, const Plane<Pixel>& next);
  [[nodiscard]] Image code(const Plane<Pixel>& current);

 private:
  void reserveWipedColors();
  [[nodiscard]] Palette choosePalette(std::vector<Sample> samples, bool wipes);
  [[nodiscard]] std::vector<Rect> bandsOf(Rect area) const;

  double tolerance_;  ///< The squared error that is worth one pixel more in an LZW string.
  bool dither_;
  bool first_ = true;
  bool shortOfColors_ = false;  ///< In the last frame. Only then does it pay to fit the palette to many samples.
  Plane<Pixel> shown_;
  Plane<Treatment> treatments_;
  std::vector<Survey> strips_;
  std::vector<Pixel> wipedColors_;
};

}  // namespace heartloop::gif
