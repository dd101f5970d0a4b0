/// The list of what a frame shows, in order from the back. A Renderer turns it into pixels.
#pragma once

#include <heartloop/draw/layer.h>
#include <heartloop/draw/paint.h>
#include <heartloop/draw/path.h>

#include <functional>
#include <optional>

namespace heartloop {

struct DrawList;

/// What happens to a group, as one picture.
struct Effects {
  float opacity = 1;
  std::optional<Path> clip = {};  ///< In the picture's units. The glow is cast by what the clip leaves.
  float hue = 0;                  ///< Degrees, as CSS's hue-rotate.
  float glow = 0;                 ///< Beneath the group, a copy blurred by a Gaussian of deviation glow / 2.
  float blur = 0;                 ///< The children are blurred in the same way, before they are clipped.
};

/// The origin is the picture's centre, y points up, and 1 is half the shorter side.
/// Each `transform` takes a shape and its paint from their own space into that one.
class Canvas {
 public:
  static constexpr int maxGroupDepth = 256;

  /// Adding to the list, or rendering it, throws Error once its outlines and blurred copies would take more than this.
  static constexpr std::size_t maxBytes = std::size_t{1} << 30;

  /// `stop` tells slow drawing code that the frame is no longer wanted.
  explicit Canvas(Size size, std::stop_token stop = {});
  Canvas(Canvas&&) noexcept;
  Canvas& operator=(Canvas&&) noexcept;
  ~Canvas();

  [[nodiscard]] Size size() const;
  [[nodiscard]] const std::stop_token& stop() const { return stop_; }

  /// The top right corner, in the picture's units.
  [[nodiscard]] Vec2 corner() const { return Vec2(size().width, size().height) / float(size().shorterSide()); }

  /// From the picture's units to pixels, which count from the top left.
  [[nodiscard]] const Transform& toPixels() const { return toPixels_; }

  /// What lies behind everything. It starts transparent.
  void setBackground(Color color);

  /// Fills by the non-zero rule, with exact area coverage.
  void fill(const Path& path, const Paint& paint, const Transform& transform = {});

  /// Strokes with round joins and caps. `width` is in the shape's own space.
  void stroke(const Path& path, const Paint& paint, float width, const Transform& transform = {});

  /// A DDA line, one pixel wide at any size.
  void hairline(Vec2 from, Vec2 to, const Paint& paint, const Transform& transform = {});

  /// Draws the picture upright on the square of side 1 about the origin.
  void picture(std::shared_ptr<const Picture> picture, const Transform& transform);

  /// The layer covers the canvas, before `transform` moves it.
  void layer(std::shared_ptr<const Layer> layer, const Transform& transform = {});

  /// Applies `effects` to all that `drawChildren` adds. Throws Error past maxGroupDepth.
  void group(const Effects& effects, const std::function<void()>& drawChildren);

  /// Whether a coarse preview would be any quicker.
  [[nodiscard]] bool hasLayers() const;

  /// For the renderer. Strokes, glows and blurs are worked out here, on all cores.
  [[nodiscard]] const DrawList& list() const;

 private:
  std::unique_ptr<DrawList> list_;
  std::unique_ptr<std::mutex> finishing_ = std::make_unique<std::mutex>();  ///< Two renderers may ask at once.
  Transform toPixels_;
  std::stop_token stop_;
  int groupDepth_ = 0;
};

}  // namespace heartloop
