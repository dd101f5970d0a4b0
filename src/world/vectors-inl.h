/// A point, a direction or a colour for each lane.
#if defined(HEARTLOOP_WORLD_VECTORS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HEARTLOOP_WORLD_VECTORS_INL_H
#undef HEARTLOOP_WORLD_VECTORS_INL_H
#else
#define HEARTLOOP_WORLD_VECTORS_INL_H
#endif

#include <heartloop/world/space.h>

#include "world/math-inl.h"

HWY_BEFORE_NAMESPACE();
namespace heartloop::world::HWY_NAMESPACE {

struct Vec2s {
  Floats x, y;
};

struct Vec3s {
  Floats x, y, z;

  Vec3s() = default;
  HWY_INLINE Vec3s(Floats x, Floats y, Floats z) : x(x), y(y), z(z) {}
  HWY_INLINE Vec3s(const Vec3& each) : x(each.x), y(each.y), z(each.z) {}
  HWY_INLINE explicit Vec3s(Floats all) : x(all), y(all), z(all) {}
};

HWY_INLINE Vec3s operator+(const Vec3s& a, const Vec3s& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
HWY_INLINE Vec3s operator-(const Vec3s& a, const Vec3s& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
HWY_INLINE Vec3s operator*(const Vec3s& a, const Vec3s& b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
HWY_INLINE Vec3s operator*(const Vec3s& a, Floats k) { return {a.x * k, a.y * k, a.z * k}; }
HWY_INLINE Vec3s operator-(const Vec3s& a) { return {-a.x, -a.y, -a.z}; }
HWY_INLINE void operator+=(Vec3s& a, const Vec3s& b) { a = a + b; }

HWY_INLINE Vec3s select(Mask where, const Vec3s& yes, const Vec3s& no) {
  return {select(where, yes.x, no.x), select(where, yes.y, no.y), select(where, yes.z, no.z)};
}

/// Changes only the lanes in `where`.
template <class Value, class Source>
HWY_INLINE void assign(Mask where, Value& target, const Source& value) {
  target = select(where, Value(value), target);
}

HWY_INLINE Vec3s abs(const Vec3s& a) { return {abs(a.x), abs(a.y), abs(a.z)}; }
HWY_INLINE Vec3s floor(const Vec3s& a) { return {floor(a.x), floor(a.y), floor(a.z)}; }
HWY_INLINE Vec3s clamp(const Vec3s& a, const Vec3s& least, const Vec3s& most) {
  return {clamp(a.x, least.x, most.x), clamp(a.y, least.y, most.y), clamp(a.z, least.z, most.z)};
}
HWY_INLINE Vec3s saturate(const Vec3s& a) { return {saturate(a.x), saturate(a.y), saturate(a.z)}; }
HWY_INLINE Vec3s mix(const Vec3s& a, const Vec3s& b, Floats u) { return a + (b - a) * u; }
HWY_INLINE Floats largest(const Vec3s& a) { return max(max(a.x, a.y), a.z); }
HWY_INLINE Floats smallest(const Vec3s& a) { return min(min(a.x, a.y), a.z); }

HWY_INLINE Vec3s spreadLane(const Vec3s& a, int lane) {
  return {spreadLane(a.x, lane), spreadLane(a.y, lane), spreadLane(a.z, lane)};
}

HWY_INLINE Floats dot(const Vec3s& a, const Vec3s& b) { return mulAdd(a.x, b.x, mulAdd(a.y, b.y, a.z * b.z)); }
HWY_INLINE Floats length(const Vec3s& a) { return sqrt(dot(a, a)); }

HWY_INLINE Vec3s cross(const Vec3s& a, const Vec3s& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// Zero stays zero.
HWY_INLINE Vec3s normalize(const Vec3s& a) {
  return a * inverseSqrt(mulAdd(a.x, a.x, mulAdd(a.y, a.y, mulAdd(a.z, a.z, 1e-36F))));
}

/// `direction` after it bounces off a surface whose unit normal is `normal`.
HWY_INLINE Vec3s mirrored(const Vec3s& direction, const Vec3s& normal) {
  return direction - normal * (2 * dot(direction, normal));
}

/// Two unit vectors at right angles to each other and to a third.
struct Tangents {
  Vec3s u, v;
};

/// `n` must be a unit vector.
HWY_INLINE Tangents tangentsOf(const Vec3s& n) {
  const Floats sign = withSignOf(1, n.y);
  const Floats k = -1 / (sign + n.y);
  const Floats xz = n.x * n.z * k;
  return {{1 + sign * n.x * n.x * k, -sign * n.x, sign * xz}, {xz, -n.z, sign + n.z * n.z * k}};
}

HWY_INLINE Vec3s mapDirection(const Affine& map, const Vec3s& v) {
  return Vec3s(map.xAxis) * v.x + Vec3s(map.yAxis) * v.y + Vec3s(map.zAxis) * v.z;
}

HWY_INLINE Vec3s mapPoint(const Affine& map, const Vec3s& p) {
  return Vec3s(map.origin) + Vec3s(map.xAxis) * p.x + Vec3s(map.yAxis) * p.y + Vec3s(map.zAxis) * p.z;
}

/// Takes a normal the other way than `map` takes points. It stays square to its surface, but changes in length.
HWY_INLINE Vec3s unmapNormal(const Affine& map, const Vec3s& n) {
  return {dot(map.xAxis, n), dot(map.yAxis, n), dot(map.zAxis, n)};
}

}  // namespace heartloop::world::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
