/// Paints, placed on the pixel grid and put in the form that the kernels read.
#pragma once

#include <heartloop/draw/layer.h>
#include <heartloop/draw/paint.h>

namespace heartloop {

struct SolidShader {
  Pixel opaque;  ///< The colour at full strength.
  float alpha;
};

struct GradientShader {
  /// Channels in the tables are this many bits finer than a byte, so that rounding happens once.
  static constexpr int extraBits = 6;
  enum Table { blueRed, greenAlpha, blueRedChange, greenAlphaChange, tableCount };

  Transform fromPixels;  ///< To a space where x, or the distance from the origin if `radial`, counts spans.
  bool radial;
  bool opaque;
  int spans;                         ///< One between each colour and the next.
  std::vector<std::int32_t> tables;  ///< For each span, pairs of 16-bit channels with no alpha multiplied in.

  [[nodiscard]] const std::int32_t* table(Table which) const { return &tables[which * (tables.size() / tableCount)]; }
};

struct PictureShader {
  Transform fromPixels;  ///< To the picture's own pixels.
  std::shared_ptr<const Picture> picture;

  /// Leaves out of `area` the columns at either side where the picture is sure to be transparent.
  [[nodiscard]] Box inked(Box area) const;
};

struct LayerShader {
  Transform fromPixels;  ///< To the square from (0, 0) at the layer's top left to (1, 1).
  int index;             ///< In the draw list's layers.
};

using Shader = std::variant<SolidShader, GradientShader, PictureShader, LayerShader>;

/// `toPixels` places the shape's own space.
[[nodiscard]] Shader makeShader(const Paint& paint, const Transform& toPixels);

/// Whether it hides all that lies beneath it.
[[nodiscard]] bool isOpaque(const Shader& shader);

/// Of all but a layer's, whose pixels nothing here can foretell.
[[nodiscard]] std::uint64_t shaderFingerprint(const Shader& shader);

}  // namespace heartloop
