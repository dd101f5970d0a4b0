/// Hands each question about a shape to the file of that shape.
#include "world/geometry.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "world/shapes.cpp"
#include <hwy/foreach_target.h>

#include "world/shapes.inc"  // Every file in shapes/, as listed by mk/kinds.mk.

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

HWY_INLINE Contact inShape(const Contact& contact) {
  return {contact.object, mapPoint(contact.object.toLocal, contact.point), contact.triangle, contact.lanes};
}

}  // namespace

void findCrossings(const Object& object, const Rays& rays, Probe& probe) {
  const auto ask = [&](const auto& shape) HWY_ATTR { intersect(shape, mapRays(object.toLocal, rays), probe); };
  visitInLanes(*object.shape, ask);
}

Normals normalsOn(const Contact& contact) {
  const Object& object = contact.object;
  const auto ask = [&](const auto& shape) HWY_ATTR { return inWorld(object, normal(shape, inShape(contact))); };
  return visitInLanes(*object.shape, ask);
}

Unwrapped unwrap(const Contact& contact, const Vec3s& normal) {
  const Object& object = contact.object;
  const Contact at = inShape(contact);
  const Vec3s outward = unmapNormal(object.toWorld, normal);
  return visitInLanes(*object.shape, [&](const auto& shape) HWY_ATTR { return unwrap(shape, at, outward); });
}

}  // namespace heartloop::world::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace heartloop::world {

Form formOf(Shape& shape) {
  return std::visit([](auto& kind) { return HWY_STATIC_DISPATCH(form)(kind); }, shape);
}

Extent extentOf(const Shape& shape) {
  return std::visit([](const auto& kind) { return HWY_STATIC_DISPATCH(extent)(kind); }, shape);
}

Mesh meshOf(const Shape& shape, int segments) {
  return std::visit([&](const auto& kind) { return HWY_STATIC_DISPATCH(mesh)(kind, segments); }, shape);
}

Standard standardOf(const Shape& shape) {
  const auto ask = [](const auto& kind) -> Standard {
    if constexpr (requires { HWY_STATIC_DISPATCH(standard)(kind); }) {
      return HWY_STATIC_DISPATCH(standard)(kind);
    } else {
      return {kind};
    }
  };
  return std::visit(ask, shape);
}

}  // namespace heartloop::world
#endif
