/// Where rays cross the triangles of a model.
#if defined(HEARTLOOP_WORLD_TRIANGLES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HEARTLOOP_WORLD_TRIANGLES_INL_H
#undef HEARTLOOP_WORLD_TRIANGLES_INL_H
#else
#define HEARTLOOP_WORLD_TRIANGLES_INL_H
#endif

#include "world/probe-inl.h"
#include "world/triangle_index.h"
#include "world/walk-inl.h"

HWY_BEFORE_NAMESPACE();
namespace heartloop::world::HWY_NAMESPACE {

/// Tests rays against triangles by flattening space along each ray, so that the ray is the point (0, 0). A vertex lands
/// on the same spot whichever triangle it belongs to, and therefore no ray slips between two triangles.
class TriangleTest {
 public:
  struct Result {
    Mask inside;  ///< Edges included.
    Mask onEdge;
    Floats t;
  };

  HWY_INLINE explicit TriangleTest(const Rays& rays)
      : rays_(rays),
        axes_(tangentsOf(normalize(rays.direction))),
        shift_{-dot(axes_.u, rays.origin), -dot(axes_.v, rays.origin)} {}

  HWY_INLINE Result operator()(const TriangleIndex::Triangle& triangle) const {
    const Vec2s a = flattened(triangle.a);
    const Vec2s b = flattened(triangle.b);
    const Vec2s c = flattened(triangle.c);
    const Side ab = sideOf(a, b);
    const Side bc = sideOf(b, c);
    const Side ca = sideOf(c, a);
    return {(ab.left | bc.left | ca.left) ^ (ab.right | bc.right | ca.right),
            ~((ab.left & bc.left & ca.left) | (ab.right & bc.right & ca.right)),
            dot(triangle.normal, Vec3s(triangle.a) - rays_.origin) / dot(triangle.normal, rays_.direction)};
  }

 private:
  /// The side of an edge that (0, 0) is on. It is on neither where it lies on the edge.
  struct Side {
    Mask left, right;
  };

  /// Comparing the products, where subtracting them could be fused, gives exactly the opposite for the reversed edge.
  HWY_INLINE static Side sideOf(const Vec2s& from, const Vec2s& to) {
    const Floats one = from.x * to.y;
    const Floats other = from.y * to.x;
    return {one > other, one < other};
  }

  [[nodiscard]] HWY_INLINE Vec2s flattened(const Vec3& p) const {
    return {mulAdd(axes_.u.x, p.x, mulAdd(axes_.u.y, p.y, mulAdd(axes_.u.z, p.z, shift_.x))),
            mulAdd(axes_.v.x, p.x, mulAdd(axes_.v.y, p.y, mulAdd(axes_.v.z, p.z, shift_.y)))};
  }

  const Rays& rays_;
  Tangents axes_;
  Vec2s shift_;
};

/// Offers one crossing for each ray: the nearest, or for a shadow whichever is found first.
HWY_NOINLINE HWY_FLATTEN inline void offerOne(const TriangleIndex& index, const Rays& rays, Probe& probe) {
  const TriangleTest test(rays);
  const bool anyWillDo = probe.goal == Probe::Goal::light;
  Floats nearest = probe.far;
  Floats far = nearest;
  Ints found = -1;
  const auto testLeaf = [&](Hierarchy::Child leaf, Mask) HWY_ATTR {
    // Whether a ray hits cannot be predicted, so nothing here branches on it.
    for (int place = leaf.first(); place < leaf.first() + leaf.count(); ++place) {
      const auto [inside, onEdge, t] = test(index.triangles[place]);
      const Mask nearer = inside & (t > 0) & (t < nearest);
      assign(nearer, nearest, t);
      assign(nearer, found, place);
    }
    far = anyWillDo ? select(found < 0, far, retired) : nearest;
  };
  walk(index.hierarchy, index.triangles.data(), rays.origin, paceOf(rays), far, testLeaf);
  const Mask hit = -1 < found;
  if (none(hit)) return;
  const auto* order = reinterpret_cast<const std::int32_t*>(index.hierarchy.order.data());
  probe.settle(hit, nearest, anyWillDo ? 0 : gather(order, max(found, 0)));
}

HWY_NOINLINE HWY_FLATTEN inline void offerAll(const TriangleIndex& index, const Rays& rays, Probe& probe) {
  const TriangleTest test(rays);
  Floats lastOnEdge = retired;
  const auto testLeaf = [&](Hierarchy::Child leaf, Mask lanes) HWY_ATTR {
    for (int place = leaf.first(); place < leaf.first() + leaf.count(); ++place) {
      const auto [inside, onEdge, t] = test(index.triangles[place]);
      // A ray through an edge meets the triangles on both sides, but crosses the surface only once.
      const Mask crosses = lanes & inside & ~(onEdge & (abs(t - lastOnEdge) < 1e-5F * t));
      assign(crosses & onEdge, lastOnEdge, t);
      probe.offer(crosses, t, int(index.hierarchy.order[place]));
    }
  };
  walk(index.hierarchy, index.triangles.data(), rays.origin, paceOf(rays), probe.far, testLeaf);
}

}  // namespace heartloop::world::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
