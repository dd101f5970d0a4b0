/// Colours and pictures in linear light, where they can be added and averaged.
#pragma once

#include <heartloop/core/framebuffer.h>
#include <heartloop/core/mesh.h>

namespace heartloop::world {

/// Red, green and blue in linear light.
[[nodiscard]] inline Vec3 linearLight(Color color) { return {toLinear(color.r), toLinear(color.g), toLinear(color.b)}; }

/// The same of a pixel's three low bytes.
[[nodiscard]] Vec3 linearLightOf(Pixel pixel);

/// A picture in linear light, with ever smaller copies. It takes time to make, so frames should share one.
class Bitmap {
 public:
  struct Level {
    Size size;
    int start;  ///< Of its rows in `texels`, top first.
  };

  /// A texel holds the square roots of red, green and blue, from the top down, in this many bits each.
  static constexpr int texelBits = 10;
  static constexpr int texelMax = (1 << texelBits) - 1;

  /// White shows through where `picture` is transparent.
  explicit Bitmap(const Framebuffer& picture);

  /// Each is half the one before, down to a single texel.
  [[nodiscard]] const std::vector<Level>& levels() const { return levels_; }

  /// The last one comes twice, so that each may be read together with the next.
  [[nodiscard]] const std::vector<std::int32_t>& texels() const { return texels_; }
  [[nodiscard]] Vec3 mean() const;

 private:
  std::vector<Level> levels_;
  std::vector<std::int32_t> texels_;
};

}  // namespace heartloop::world
