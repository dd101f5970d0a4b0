/// What the window shows over the animation.
#pragma once

#include <heartloop/text/text.h>

namespace heartloop {

struct Overlay {
  struct Timeline {
    double t = 0;
    std::string label;
    bool operator==(const Timeline&) const = default;
  };

  std::string error = {};
  std::string notice = {};
  std::optional<Timeline> timeline = {};
  bool help = false;

  [[nodiscard]] bool empty() const { return *this == Overlay{}; }
  bool operator==(const Overlay&) const = default;
};

class OverlayArtist {
 public:
  /// Adds the overlay on top of all that `canvas` holds.
  void draw(const Overlay& overlay, Canvas& canvas);

 private:
  std::optional<Typesetter> typesetter_;  ///< Made at first need, so that starting does not pay for it.
  std::string lastError_;
};

}  // namespace heartloop
