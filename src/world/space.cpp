#include <heartloop/world/space.h>

#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

namespace heartloop::world {
namespace {

/// The cosine and the sine. At right angles they are exact, so that faces which should coincide do.
Vec2 turnOf(float degrees) {
  if (degrees == 0) return {1, 0};
  const Vec2 turn(std::cos(radians(degrees)), std::sin(radians(degrees)));
  return std::fmod(degrees, 90.0F) == 0 ? glm::round(turn) : turn;
}

}  // namespace

Affine Affine::rotation(Vec3 degrees) {
  const Vec2 x = turnOf(degrees.x);
  const Vec2 y = turnOf(degrees.y);
  const Vec2 z = turnOf(degrees.z);
  return Affine{.xAxis{z.x, z.y, 0}, .yAxis{-z.y, z.x, 0}} * Affine{.xAxis{y.x, 0, -y.y}, .zAxis{y.y, 0, y.x}} *
         Affine{.yAxis{0, x.x, x.y}, .zAxis{0, -x.y, x.x}};
}

Affine Affine::placing(Vec3 at, Vec3 degrees, Vec3 scale) {
  const Affine turn = degrees == Vec3(0) ? Affine{} : rotation(degrees);
  return {turn.xAxis * scale.x, turn.yAxis * scale.y, turn.zAxis * scale.z, at};
}

Bounds Affine::operator()(const Bounds& bounds) const {
  if (bounds.empty()) return bounds;
  if (bounds.endless()) return Bounds::everything();
  const Affine widths{glm::abs(xAxis), glm::abs(yAxis), glm::abs(zAxis)};
  return Bounds::around((*this)(bounds.center()), widths.direction(bounds.size() / 2.0F));
}

double Affine::determinant() const { return glm::determinant(glm::dmat3(xAxis, yAxis, zAxis)); }

Affine Affine::inverse() const {
  const glm::dmat3 back = glm::inverse(glm::dmat3(xAxis, yAxis, zAxis));
  return {back[0], back[1], back[2], back * -glm::dvec3(origin)};
}

}  // namespace heartloop::world
