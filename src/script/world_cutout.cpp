#include "script/world_cutout.h"

#include <map>

namespace heartloop {
namespace {

/// How far a pixel is past half opaque. It is never 0.
float solidity(const Framebuffer& picture, glm::ivec2 at) {
  return (picture.bounds().contains(at.x, at.y) ? float(picture.row(at.y)[at.x] >> 24) : 0) - 127.5F;
}

/// Marching squares. The contours run between the pixels' centres, in pixels from the top left.
std::vector<Contour> contoursOf(const Framebuffer& picture) {
  using Gap = std::pair<int, int>;  // Between two pixels: the sum of their places.
  struct Link {
    Vec2 point;
    Gap next;
  };
  std::map<Gap, Link> links;
  constexpr glm::ivec2 square[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
  for (int y = -1; y < picture.height(); ++y) {
    for (int x = -1; x < picture.width(); ++x) {
      const auto corner = [&](int i) { return glm::ivec2(x, y) + square[i % 4]; };
      const auto value = [&](int i) { return solidity(picture, corner(i)); };
      const auto gapAfter = [&](int i) { return Gap(corner(i).x + corner(i + 1).x, corner(i).y + corner(i + 1).y); };
      for (int out = 0; out < 4; ++out) {
        if (value(out) < 0 || value(out + 1) > 0) continue;
        int in = out + 1;
        while (value(in + 1) < 0) ++in;
        const float share = value(out) / (value(out) - value(out + 1));
        links[gapAfter(out)] = {glm::mix(Vec2(corner(out)), Vec2(corner(out + 1)), share) + 0.5F, gapAfter(in)};
      }
    }
  }
  std::vector<Contour> contours;
  while (!links.empty()) {
    Contour& contour = contours.emplace_back(Contour{{}, true});
    for (auto link = links.extract(links.begin()); link; link = links.extract(link.mapped().next)) {
      contour.points.push_back(link.mapped().point);
    }
  }
  return contours;
}

/// The colour of the pixels about one, without their transparency, so that no fringe shows at the cut.
Pixel opaqueAt(const Framebuffer& picture, int x, int y) {
  const int reach = solidity(picture, {x, y}) > 0 ? 0 : 2;
  const Rect near = intersect({x - reach, y - reach, x + reach + 1, y + reach + 1}, picture.bounds());
  Color mean = colors::transparent;
  float count = 0;
  for (int row = near.top; row < near.bottom; ++row) {
    for (int column = near.left; column < near.right; ++column) {
      mean = mix(mean, toColor(picture.row(row)[column]), 1 / ++count);
    }
  }
  return toPixel(mean.withAlpha(1));
}

}  // namespace

Cutout::Cutout(const Framebuffer& picture) {
  PathBuilder pen;
  Box bounds;
  for (Contour& contour : contoursOf(picture)) {
    for (Vec2& point : contour.points) {
      bounds.add(point);
      point = (point / Vec2(picture.width(), picture.height()) - 0.5F) * Vec2(1, -1);
    }
    pen.add(contour);
  }
  if (bounds.empty()) return;
  outline = pen.build();

  const glm::ivec2 first = glm::round(bounds.min);
  const glm::ivec2 sides = glm::max(glm::ivec2(glm::round(bounds.max)) - first, 1);
  Framebuffer face({sides.x, sides.y});
  for (int y = 0; y < sides.y; ++y) {
    for (int x = 0; x < sides.x; ++x) face.row(y)[x] = opaqueAt(picture, first.x + x, first.y + y);
  }
  const world::Texture texture({world::Image{std::make_shared<const world::Bitmap>(face)}});
  material = std::make_shared<const world::Material>(world::Material{.color = texture, .ambient = 0.3F});
}

}  // namespace heartloop
