#include <heartloop/world/bitmap.h>

#include <cmath>

namespace heartloop::world {
namespace {

constexpr int texelMax = Bitmap::texelMax;

std::int32_t toTexel(Vec3 linear) {
  const glm::ivec3 roots(glm::sqrt(linear) * float(texelMax) + 0.5F);
  return (roots.r << Bitmap::texelBits | roots.g) << Bitmap::texelBits | roots.b;
}

Vec3 fromTexel(std::int32_t texel) {
  const Vec3 roots(texel >> 2 * Bitmap::texelBits, texel >> Bitmap::texelBits & texelMax, texel & texelMax);
  return roots * roots / float(texelMax * texelMax);
}

/// The texels of a row or column of `from` that one of `to` covers, and their shares. An odd side makes them three.
struct Coverage {
  Coverage(int index, int from, int to) {
    const double scale = double(from) / to;
    for (int tap = 0; tap < 3; ++tap) {
      const int source = int(index * scale) + tap;
      const double covered = std::min(source + 1.0, (index + 1) * scale) - std::max<double>(source, index * scale);
      sources[tap] = std::min(source, from - 1);
      shares[tap] = float(std::max(covered, 0.0) / scale);
    }
  }

  std::array<int, 3> sources{};
  std::array<float, 3> shares{};
};

}  // namespace

Vec3 linearLightOf(Pixel pixel) {
  static const auto table = [] {
    std::array<float, 256> values{};
    for (int byte = 0; byte < 256; ++byte) values[byte] = toLinear(float(byte) / 255);
    return values;
  }();
  return {table[pixel >> 16 & 255], table[pixel >> 8 & 255], table[pixel & 255]};
}

Bitmap::Bitmap(const Framebuffer& picture) : levels_{{picture.size(), 0}} {
  texels_.reserve(picture.size().area() * 4 / 3 + picture.width() + picture.height());
  for (int y = 0; y < picture.height(); ++y) {
    for (const Pixel pixel : picture.row(y))
      texels_.push_back(toTexel(linearLightOf(pixel + (255 - (pixel >> 24)) * 0x010101)));
  }

  while (levels_.back().size.area() > 1) {
    const auto [from, start] = levels_.back();
    const Size to{std::max(from.width / 2, 1), std::max(from.height / 2, 1)};
    levels_.push_back({to, int(texels_.size())});
    std::vector<Coverage> columns;
    columns.reserve(to.width);
    for (int x = 0; x < to.width; ++x) columns.emplace_back(x, from.width, to.width);
    for (int y = 0; y < to.height; ++y) {
      const Coverage rows(y, from.height, to.height);
      for (const Coverage& column : columns) {
        Vec3 sum(0);
        for (int tap = 0; tap < 9; ++tap) {
          const float share = rows.shares[tap / 3] * column.shares[tap % 3];
          if (share > 0)
            sum += share * fromTexel(texels_[start + rows.sources[tap / 3] * from.width + column.sources[tap % 3]]);
        }
        texels_.push_back(toTexel(sum));
      }
    }
  }
  texels_.push_back(texels_.back());
}

Vec3 Bitmap::mean() const { return fromTexel(texels_.back()); }

}  // namespace heartloop::world
