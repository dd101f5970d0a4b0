/// Hands each question about a shape to the file of that shape.
#include "world/geometry.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "world/shapes.cpp"
#include <hwy/foreach_target.h>

#include "world/shapes/blob-inl.h"
#include "world/shapes/capsule-inl.h"
#include "world/shapes/cuboid-inl.h"
#include "world/shapes/disc-inl.h"
#include "world/shapes/figure-inl.h"
#include "world/shapes/frustum-inl.h"
#include "world/shapes/plane-inl.h"
#include "world/shapes/sphere-inl.h"
#include "world/shapes/torus-inl.h"

HWY_BEFORE_NAMESPACE();
namespace heartloop::world::HWY_NAMESPACE {
namespace {

HWY_INLINE Normals inWorld(const Object& object, const Normals& normals) {
  return {normalize(unmapNormal(object.toLocal, normals.face)), normalize(unmapNormal(object.toLocal, normals.smooth))};
}

/// Most shapes have only one normal.
HWY_INLINE Normals inWorld(const Object& object, const Vec3s& normal) {
  const Vec3s mapped = normalize(unmapNormal(object.toLocal, normal));
  return {mapped, mapped};
}

HWY_INLINE Contact inShape(const Object& object, const Contact& contact) {
  return {mapPoint(object.toLocal, contact.point), contact.triangle, contact.lanes};
}

}  // namespace

void findCrossings(const Object& object, const Rays& rays, Probe& probe) {
  const auto ask = [&](const auto& shape) HWY_ATTR {
    intersect(shape, {mapPoint(object.toLocal, rays.origin), mapDirection(object.toLocal, rays.direction)}, probe);
  };
  visitInLanes(*object.shape, ask);
}

Normals normalsOn(const Object& object, const Contact& contact) {
  const auto ask = [&](const auto& shape) HWY_ATTR { return inWorld(object, normal(shape, inShape(object, contact))); };
  return visitInLanes(*object.shape, ask);
}

Unwrapped unwrap(const Object& object, const Contact& contact, const Vec3s& normal) {
  const Contact at = inShape(object, contact);
  const Vec3s outward = unmapNormal(object.toWorld, normal);
  return visitInLanes(*object.shape, [&](const auto& shape) HWY_ATTR { return unwrap(shape, at, outward); });
}

}  // namespace heartloop::world::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace heartloop::world {

Extent extentOf(const Shape& shape) {
  return std::visit([](const auto& kind) { return HWY_STATIC_DISPATCH(extent)(kind); }, shape);
}

Mesh meshOf(const Shape& shape, int segments) {
  return std::visit([&](const auto& kind) { return HWY_STATIC_DISPATCH(mesh)(kind, segments); }, shape);
}

}  // namespace heartloop::world
#endif
