#include "raster/tessellation.h"

#include <bit>

#include "core/cache.h"
#include "core/fingerprint.h"
#include "world/geometry.h"

namespace heartloop::world {
namespace {

constexpr std::size_t rememberedTriangles = 2'000'000;

/// A shape of unit size, and the scale that makes it the one that was asked for.
struct Standard {
  Shape shape;
  Vec3 scale{1};
  double proportion = 0;  ///< All that tells it from others of its kind.
  float radius = 1;
};

Standard standardOf(const Sphere& sphere) { return {Sphere{1}, Vec3(sphere.radius)}; }

Standard standardOf(const Cuboid& box) {
  // A scale of 0 would have no inverse.
  return {Cuboid{}, glm::max(glm::abs(box.size), std::max(1e-6F * largest(glm::abs(box.size)), 1e-30F))};
}

template <class Upright>
requires requires(Upright shape) { shape.caps; }
Standard standardOf(const Upright& shape) {
  return {Upright{1, 1, shape.caps}, {shape.radius, shape.height, shape.radius}, shape.caps ? 1.0F : 0.0F};
}

Standard standardOf(const Torus& torus) {
  const float size = torus.radius + torus.tube;
  return {Torus{1 - torus.tube / size, torus.tube / size}, Vec3(size), torus.tube / size};
}

Standard standardOf(const Disc& disc) {
  return {Disc{1, disc.hole / disc.radius}, Vec3(disc.radius), disc.hole / disc.radius};
}

Standard standardOf(const Figure& figure) { return {figure}; }

/// Any other shape stands for itself, and shares its mesh only with its exact twins.
template <class Kind>
Standard standardOf(const Kind& shape) {
  if constexpr (std::is_trivially_copyable_v<Kind> && !std::is_empty_v<Kind>) {
    const Vec3 corner = extentOf(shape).bounds.max;
    return {shape, Vec3(1), double(fingerprintOfValue(shape) >> 11), std::max(corner.x, corner.z)};
  } else {
    return {Kind{}};
  }
}

bool isCurved(const Shape& shape) {
  if (const auto* figure = std::get_if<Figure>(&shape)) return figure->withSegments != nullptr;
  return !std::holds_alternative<Plane>(shape) && !std::holds_alternative<Cuboid>(shape);
}

Standard standardShape(const Shape& shape) {
  return std::visit([](const auto& kind) { return standardOf(kind); }, shape);
}

/// The next of 8, 12, 16, 24, 32, 48 and so on, so that a shape keeps its mesh while it moves a little.
int steadyCount(float least) {
  const auto count = unsigned(std::ceil(std::clamp(least, 8.0F, 4.0F * maxChosenSegments)));
  const unsigned above = std::bit_ceil(count);
  return int(count <= above / 4 * 3 ? above / 4 * 3 : above);
}

}  // namespace

int segmentsFor(const Object& object, const Screen& screen, float error) {
  if (!isCurved(*object.shape)) return 0;
  const Standard standard = standardShape(*object.shape);
  const bool sphere = std::holds_alternative<Sphere>(standard.shape);
  const Affine& place = object.toWorld;
  const Vec3 radii =
      Vec3(glm::length(place.xAxis), sphere ? glm::length(place.yAxis) : 0, glm::length(place.zAxis)) * standard.scale;
  const float radius = largest(radii) * standard.radius;

  float pixels = radius * float(screen.scale) / float(screen.zoom);
  if (!screen.parallel) {
    // A sphere may be a sky or a planet. The eye is seldom as near to the curve of any other shape.
    const Vec3 eye = screen.view.eye;
    const float toBounds = glm::distance(eye, glm::clamp(eye, object.bounds.min, object.bounds.max));
    const float toCurve = sphere ? std::abs(glm::length(object.toLocal(eye) / standard.scale) - 1) : 0.25F;
    pixels /= std::max(toBounds, toCurve * radius);
  }
  // A chord falls short of its arc by about r π² / 2n².
  return steadyCount(std::fmin(float(pi) * std::sqrt(pixels / (2 * error)), infinity));
}

Figure tessellated(const Shape& shape, int segments) {
  const auto* figure = std::get_if<Figure>(&shape);
  if (figure && segments == 0) return {figure->model};
  static Cache<std::tuple<std::size_t, std::shared_ptr<const Model>, double, int>, Model> models(rememberedTriangles);
  const Standard standard = standardShape(shape);
  const auto make = [&] { return std::make_shared<const Model>(meshOf(standard.shape, std::max(segments, 3))); };
  const auto weigh = [](const auto& model) { return model->mesh().triangles.size(); };
  return {models.get({shape.index(), figure ? figure->model : nullptr, standard.proportion, segments}, make, weigh),
          Affine::scaling(standard.scale)};
}

}  // namespace heartloop::world
