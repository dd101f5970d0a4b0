/// Triangle meshes: models from files, extruded outlines and the rounded heart.
#if defined(HEARTLOOP_WORLD_SHAPES_FIGURE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HEARTLOOP_WORLD_SHAPES_FIGURE_INL_H
#undef HEARTLOOP_WORLD_SHAPES_FIGURE_INL_H
#else
#define HEARTLOOP_WORLD_SHAPES_FIGURE_INL_H
#endif

#include "world/corners-inl.h"
#include "world/geometry.h"
#include "world/shapes/wraps-inl.h"
#include "world/triangles-inl.h"

HWY_BEFORE_NAMESPACE();
namespace heartloop::world::HWY_NAMESPACE {

inline Form form(Figure&) { return {}; }

inline Extent extent(const Figure& figure) {
  if (!figure.model) return {};
  const Vec3 size = figure.model->bounds().size();
  return {.bounds = figure.model->bounds(),
          .sheet = size.x == 0 || size.y == 0 || size.z == 0,
          .curved = figure.withSegments != nullptr};
}

inline void intersect(const Figure& figure, const Rays& rays, Probe& probe) {
  (probe.needsOnlyOne() ? offerOne : offerAll)(figure.model->index(), rays, probe);
}

template <class Value>
HWY_INLINE Corners cornersAt(const Mesh& mesh, const std::vector<Value>& values, const Contact& at) {
  const auto valueOf = [&](std::uint32_t vertex) {
    if constexpr (std::is_same_v<Value, Vec2>) {
      return Vec3(values[vertex], 0);
    } else {
      return values[vertex];
    }
  };
  Corners corners{Vec3(0), Vec3(0), Vec3(0)};
  forEachValue(at.triangle, at.lanes, [&](int triangle, Mask lanes) HWY_ATTR {
    assign(lanes, corners.a, valueOf(mesh.triangles[triangle][0]));
    assign(lanes, corners.b, valueOf(mesh.triangles[triangle][1]));
    assign(lanes, corners.c, valueOf(mesh.triangles[triangle][2]));
  });
  return corners;
}

HWY_FLATTEN inline Normals normal(const Figure& figure, const Contact& at) {
  const Mesh& mesh = figure.model->mesh();
  const Corners positions = cornersAt(mesh, mesh.positions, at);
  const Vec3s face = normalize(positions.area());
  if (mesh.normals.empty()) return {face, face};
  const Vec3s blended = cornersAt(mesh, mesh.normals, at).blend(saturate(positions.weightsOf(at.point)));
  const Vec3s smooth = select(dot(blended, blended) > 0, blended, face);
  // Where the winding and the normals disagree about the outside, the normals are likelier to be right.
  return {face * withSignOf(1, dot(face, smooth)), smooth};
}

inline Unwrapped unwrap(const Figure& figure, const Contact& at, const Vec3s& normal) {
  const Mesh& mesh = figure.model->mesh();
  if (mesh.uvs.empty()) return onFaces(figure.model->bounds(), at.point, normal);
  const Vec3s uv = cornersAt(mesh, mesh.uvs, at).blend(cornersAt(mesh, mesh.positions, at).weightsOf(at.point));
  return {uv.x, uv.y};
}

inline Mesh mesh(const Figure& figure, int segments) {
  return figure.withSegments ? figure.withSegments(segments) : Mesh();
}

}  // namespace heartloop::world::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
