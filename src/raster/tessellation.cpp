#include "raster/tessellation.h"

#include <bit>

#include "core/fingerprint.h"
#include "world/geometry.h"

namespace heartloop::world {
namespace {

/// Of all that the mesh of `shape` depends on.
std::uint64_t meshPrintOf(Shape shape) {
  std::uint64_t print = shape.index();
  if (const auto* figure = std::get_if<Figure>(&shape))
    print = combine(print, fingerprintOfValue(figure->withSegments));
  for (const Field& field : formOf(shape).fields) print = combine(print, field.fingerprint());
  return print;
}

/// The next of 8, 12, 16, 24, 32, 48 and so on, so that a shape keeps its mesh while it moves a little.
int steadyCount(float least) {
  const auto count = unsigned(std::ceil(std::clamp(least, 8.0F, 4.0F * maxChosenSegments)));
  const unsigned above = std::bit_ceil(count);
  return int(count <= above / 4 * 3 ? above / 4 * 3 : above);
}

}  // namespace

int segmentsFor(const Object& object, const Screen& screen, float error) {
  const Extent extent = extentOf(*object.shape);
  if (!extent.curved) return 0;
  const auto* sphere = std::get_if<Sphere>(object.shape);
  const Affine& place = object.toWorld;
  const Vec3 stretch(glm::length(place.xAxis), sphere ? glm::length(place.yAxis) : 0, glm::length(place.zAxis));
  const float radius = largest(stretch) * std::max(extent.bounds.max.x, extent.bounds.max.z);

  float pixels = radius * float(screen.scale) / float(screen.zoom);
  if (!screen.parallel) {
    // A sphere may be a sky or a planet. The eye is seldom as near to the curve of any other shape.
    const Vec3 eye = screen.view.eye;
    const float toBounds = glm::distance(eye, glm::clamp(eye, object.bounds.min, object.bounds.max));
    const float toCurve = sphere ? std::abs(glm::length(object.toLocal(eye)) / sphere->radius - 1) : 0.25F;
    pixels /= std::max(toBounds, toCurve * radius);
  }
  // A chord falls short of its arc by about r π² / 2n².
  return steadyCount(std::fmin(float(pi) * std::sqrt(pixels / (2 * error)), infinity));
}

Figure Tessellator::figureOf(const Shape& shape, int segments) {
  const auto* figure = std::get_if<Figure>(&shape);
  if (figure && segments == 0) return {figure->model};
  const Standard standard = standardOf(shape);
  const auto make = [&] { return std::make_shared<const Model>(meshOf(standard.shape, std::max(segments, 3))); };
  const auto weigh = [](const auto& model) { return model->mesh().triangles.size(); };
  return {models_.get({meshPrintOf(standard.shape), segments}, make, weigh), Affine::scaling(standard.scale)};
}

}  // namespace heartloop::world
