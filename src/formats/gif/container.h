/// The blocks of a GIF file, written through giflib.
#pragma once

#include <heartloop/formats/output_file.h>

#include <memory>

#include "formats/gif/bits.h"
#include "formats/gif/palette.h"

struct GifFileType;

namespace heartloop::gif {

struct Image {
  Rect area;
  Palette palette;
  Bits codes;
  bool wipesArea = false;  ///< Afterwards, since nothing else can make a pixel transparent again.
  bool transparent = true;
};

class Container {
 public:
  /// `loops` is how often it plays, or 0 for ever.
  Container(OutputFile& file, Size size, int loops);

  /// `delay` is in hundredths of a second.
  void add(Image image, int delay);

  void finish();

 private:
  struct Close {
    void operator()(GifFileType* gif) const;
  };

  void check(int status) const;
  void flush();

  OutputFile& file_;
  Size size_;
  int loops_;
  bool started_ = false;
  std::string pending_;  ///< giflib loses some write errors, so it only ever writes here.
  std::unique_ptr<GifFileType, Close> gif_;
};

}  // namespace heartloop::gif
