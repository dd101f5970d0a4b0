/// Ruling out a soft shadow without casting its rays. Most points are in none, and one shaft round all their rays can
/// show that. Each answer here may be yes when the truth is no, but never the other way round.
#if defined(HEARTLOOP_TRACE_LOOKOUT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HEARTLOOP_TRACE_LOOKOUT_INL_H
#undef HEARTLOOP_TRACE_LOOKOUT_INL_H
#else
#define HEARTLOOP_TRACE_LOOKOUT_INL_H
#endif

#include "trace/crowd-inl.h"
#include "world/surface-inl.h"
#include "world/triangle_index.h"

HWY_BEFORE_NAMESPACE();
namespace heartloop::world::HWY_NAMESPACE {

class Lookout {
 public:
  /// The arguments are those of mayBeShadowed, and must outlive this.
  HWY_INLINE Lookout(const Scenery& scenery, const Surface& surface, const Rays& rays, const Floats& blur,
                     const Floats& far)
      : scenery_(scenery),
        surface_(surface),
        rays_(rays),
        blur_(blur),
        far_(far),
        lanes_(far >= 0),
        bundle_(rays, lanes_, largestLane(select(lanes_, blur, 0))) {}

  [[nodiscard]] HWY_NOINLINE HWY_FLATTEN bool seesAnyOf(const Crowd& crowd) const {
    if (mayMeetEndless(crowd, rays_, blur_, far_)) return true;
    if (!crowd.hierarchy.branches.empty()) {
      return Shaft(bundle_, largestLane(far_)).meetsAny(crowd.hierarchy, [&](Hierarchy::Child leaf) HWY_ATTR {
        return sees(crowd.placed[leaf.first()]);
      });
    }
    for (std::uint64_t near = ballsNear(crowd, bundle_); near != 0; near &= near - 1) {
      if (sees(crowd.placed[std::countr_zero(near)])) return true;
    }
    return false;
  }

 private:
  [[nodiscard]] HWY_INLINE bool sees(const Crowd::Member& member) const {
    return member.body.isSolid ? seesSolid(member.body.index) : seesObject(member.body.index);
  }

  /// Cutters only take away, so they do not count.
  [[nodiscard]] HWY_NOINLINE bool seesSolid(int index) const {
    const SolidParts& parts = scenery_.solids[index];
    for (const Crowd::Member& part : parts.essential) {
      if (!sees(part)) return false;
    }
    return !parts.essential.empty() || seesAnyOf(parts.optional);
  }

  [[nodiscard]] HWY_NOINLINE HWY_FLATTEN bool seesObject(int index) const {
    const Object& object = scenery_.stage.objects[index];
    if (object.alone && !object.shadows) return false;
    if (object.convex && none(lanes_ & ~(equal(surface_.object, index) & surface_.entering))) return false;
    if (object.bounds.endless()) return true;

    // Light leaves a surface upwards, so it misses what lies below the surface's own plane, however near that is.
    const Vec3s origin = mapPoint(object.toLocal, rays_.origin);
    const Vec3s up = unmapNormal(object.toWorld, surface_.face);
    const auto heightOf = [&](const Vec3& point) HWY_ATTR { return dot(Vec3s(point) - origin, up); };
    const Bounds& box = object.ownBounds;
    if (none(lanes_ & (heightOf(box.center()) + dot(abs(up), box.size() / 2.0F) >= 0))) return false;

    const Shaft shaft(bundle_, largestLane(far_), object.toLocal);
    if (none(shaft.meets(box.min, box.max))) return false;

    // A part of a solid counts even if the light stays inside it, for other parts may cut it there.
    const auto* figure = std::get_if<Figure>(object.shape);
    if (!figure || !object.alone) return true;
    const TriangleIndex& mesh = figure->model->index();
    return shaft.meetsAny(mesh.hierarchy, [&](Hierarchy::Child leaf) HWY_ATTR {
      Floats highest = -infinity;
      for (const TriangleIndex::Triangle& triangle : std::span(mesh.triangles).subspan(leaf.first(), leaf.count())) {
        highest = max(max(highest, heightOf(triangle.a)), max(heightOf(triangle.b), heightOf(triangle.c)));
      }
      return any(lanes_ & (highest >= 0));
    });
  }

  const Scenery& scenery_;
  const Surface& surface_;
  const Rays& rays_;
  const Floats& blur_;
  const Floats& far_;
  Mask lanes_;
  Bundle bundle_;
};

}  // namespace heartloop::world::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
