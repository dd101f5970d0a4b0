/// What APNG and WebP share: each frame is a patch on the one before, which can be compressed on any thread.
#pragma once

#include <heartloop/formats/format.h>

#include <string>

namespace heartloop {

/// Around the pixels that differ, in two pictures of one size.
[[nodiscard]] Rect changedArea(const Framebuffer& before, const Framebuffer& after);

/// A frame that equals the one before only makes that one last longer.
class PatchEncoder : public Encoder {
 public:
  /// Browsers slow any shorter frame of an animated picture to a tenth of a second.
  static constexpr int fewestMilliseconds = 11;

  Remainder add(const Framebuffer& frame) final;
  void finish() final;

 protected:
  struct Patch {
    Rect area;
    std::string bytes;
    bool blends = false;  ///< Or else it replaces what is there, even with transparent pixels.
  };

  explicit PatchEncoder(Clip clip) : clip_(std::move(clip)) {}

  [[nodiscard]] const Clip& clip() const { return clip_; }

 private:
  /// A patch that covers at least `changed`. The first frame has nothing `before` it. Several threads call this at
  /// once.
  [[nodiscard]] virtual Patch compress(const Framebuffer& frame, const Framebuffer* before, Rect changed) const = 0;

  /// Called for each patch in order, and then the end.
  virtual void write(const Patch& patch, int milliseconds) = 0;
  virtual void writeEnd() = 0;

  void writeHeld();

  Clip clip_;
  std::shared_ptr<const Framebuffer> latest_;
  Patch held_;  ///< How long it lasts is known only when the next one comes.
  int heldSince_ = 0;
  int passed_ = 0;
};

}  // namespace heartloop
