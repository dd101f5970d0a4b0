/// The formats that frames can be exported in. To add one, write a file with its Encoder and a function that returns
/// its Format, and name that function in src/formats/format.cpp.
#pragma once

#include <heartloop/core/error.h>
#include <heartloop/core/framebuffer.h>
#include <heartloop/formats/output_file.h>

#include <functional>
#include <stop_token>

namespace heartloop {

/// All that an encoder knows before the first frame.
struct Clip {
  static constexpr double defaultQuality = 72;

  Size size;
  int frames = 1;
  double seconds = 1;               ///< Shared evenly among the frames.
  int loops = 0;                    ///< How often it plays; 0 is for ever.
  double quality = defaultQuality;  ///< From 1 to 100.
  bool dither = true;
  Pixel matte = 0;  ///< What lies behind, where the format cannot keep partial transparency. Opaque, or 0 for none.
  bool translucent = false;  ///< Whether any pixel is known not to be opaque.
  std::stop_token stop = {};

  /// Draws any frame, for an encoder that has to look ahead. The frame lasts until the next call.
  std::function<const Framebuffer&(int index)> peek = {};

  /// How long the frames from `first` up to `end` last. All the delays sum to the whole, so rounding never drifts.
  [[nodiscard]] int ticksBetween(int first, int end, int ticksInSecond) const;
};

/// An encoder that saves work on an opaque clip throws this if it proves not to be one. The export then starts again.
struct Translucent : Error {
  Translucent() : Error("the clip is not opaque") {}
};

class Encoder {
 public:
  /// What is left to do for a frame, so that the next can be added meanwhile.
  struct Remainder {
    std::function<void()> compress = [] {};  ///< Alongside any other call.
    std::function<void()> write = [] {};     ///< After that, and after the last frame's `write`.
  };

  virtual ~Encoder() = default;

  /// Called for each of the clip's frames in order, on any thread. `frame` is not kept.
  [[nodiscard]] virtual Remainder add(const Framebuffer& frame) = 0;

  /// Completes the file, and leaves committing it to the caller.
  virtual void finish() = 0;
};

struct Format {
  std::string_view extension;   ///< In lower case, with its dot.
  std::string_view alias = {};  ///< Another extension that means the same.
  std::function<std::unique_ptr<Encoder>(OutputFile& file, const Clip& clip)> open;

  double tick = 0.001;  ///< The unit of its delays, in seconds.
  int fewestTicks = 1;  ///< The shortest delay that players honour.
  double defaultQuality = Clip::defaultQuality;
  bool moves = true;      ///< Or else a file holds one frame.
  bool loops = true;      ///< Or else it plays once, and repeating means repeating the frames.
  bool external = false;  ///< Another program writes the file, whose size says nothing until it is finished.
  bool lossy = true;      ///< Or else quality means nothing to it.
};

template <class Kind>
std::unique_ptr<Encoder> openEncoder(OutputFile& file, const Clip& clip) {
  return std::make_unique<Kind>(file, clip);
}

/// By the extension, in any letter case. Throws a UsageError that lists the known ones.
[[nodiscard]] Format formatOf(const std::filesystem::path& file);

}  // namespace heartloop
