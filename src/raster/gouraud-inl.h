/// Gouraud shading: the shading function at each vertex, and its results blended in between.
#if defined(HEARTLOOP_RASTER_GOURAUD_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HEARTLOOP_RASTER_GOURAUD_INL_H
#undef HEARTLOOP_RASTER_GOURAUD_INL_H
#else
#define HEARTLOOP_RASTER_GOURAUD_INL_H
#endif

#include "raster/fragments-inl.h"
#include "trace/dice-inl.h"
#include "world/shading-inl.h"

HWY_BEFORE_NAMESPACE();
namespace heartloop::world::HWY_NAMESPACE {

/// The way to the eye from `position`.
HWY_INLINE Vec3s towardsEye(const Screen& screen, const Vec3s& position) {
  return screen.parallel ? Vec3s(-screen.view.forward) : normalize(Vec3s(screen.view.eye) - position);
}

/// The vertices behind `count` entries of a piece's tables, from `first` on, as seen from outside.
HWY_INLINE Surface verticesAt(const RasterFrame& frame, int index, int first, int count) {
  const Piece& piece = frame.plan.pieces[index];
  const Mesh& mesh = piece.mesh();
  const Object& object = frame.stage.objects[piece.object];
  std::array<Vec3, laneCount> positions{};
  std::array<Vec3, laneCount> normals{};
  std::array<std::int32_t, laneCount> coats;
  coats.fill(object.coat);
  if (frame.vertexLight.tables[index].byCorner) {
    for (int lane = 0; lane < count; ++lane) {
      const int triangle = (first + lane) / 3;
      const auto [a, b, c] = mesh.triangles[triangle];
      const std::uint32_t vertex = mesh.triangles[triangle][(first + lane) % 3];
      const bool flat = mesh.normals.empty() || mesh.normals[vertex] == Vec3(0);
      positions[lane] = mesh.positions[vertex];
      normals[lane] = flat ? glm::cross(mesh.positions[b] - mesh.positions[a], mesh.positions[c] - mesh.positions[a])
                           : mesh.normals[vertex];
      coats[lane] = object.coatOf(triangle);
    }
  } else {
    std::copy_n(&mesh.positions[first], count, positions.begin());
    std::copy_n(&mesh.normals[first], count, normals.begin());
  }
  const auto load = [](const std::array<Vec3, laneCount>& list) HWY_ATTR {
    Vec3s lanes;
    hn::LoadInterleaved3(FloatTag(), &list[0].x, lanes.x.raw, lanes.y.raw, lanes.z.raw);
    return lanes;
  };
  Surface surface;
  surface.lanes = firstLanes(count);
  surface.coat = Ints::load(coats.data());
  surface.position = mapPoint(piece.toWorld, load(positions));
  surface.normal = normalize(unmapNormal(piece.toLocal, load(normals)));
  surface.toViewer = towardsEye(frame.screen, surface.position);
  return surface;
}

HWY_INLINE void fillTables(const RasterFrame& frame, int piece, int first, int end) {
  const VertexLight& light = frame.vertexLight;
  const VertexLight::Tables& tables = light.tables[piece];
  for (; first < end; first += laneCount) {
    Surface surface = verticesAt(frame, piece, first, std::min(laneCount, end - first));
    Finish finish = finishOf<false>(frame.stage, surface);
    if (!tables.finished) finish.ambient = 0;
    for (int side = 0; side <= int(frame.plan.pieces[piece].twoSided); ++side, surface.normal = -surface.normal) {
      const auto store = [&](int term, const Vec3s& value) HWY_ATTR {
        hn::StoreInterleaved3(value.x.raw, value.y.raw, value.z.raw, FloatTag(),
                              &tables.table(side == 1, term)[first].x);
      };
      for (int pair = 0; pair < (tables.finished ? 1 : light.pairCount); ++pair) {
        const auto lamps = std::span(frame.stage.lamps).subspan(pair * light.lampsInPair, light.lampsInPair);
        const Shade lit = shade(lamps, surface, finish, Unshadowed());
        store(2 * pair, tables.finished ? lit.on(finish.color) : lit.matte);
        if (!tables.finished) store(2 * pair + 1, lit.gloss);
      }
    }
  }
}

/// Reads the tables for a block. Other lanes than those given get 0.
class LightBlender {
 public:
  /// A piece's lanes must all be in `lanes`, or none.
  HWY_INLINE LightBlender(const RasterFrame& frame, const Fragments& fragments, Mask lanes)
      : weights_(fragments.weights) {
    fragments.forEachRun([&](const Fragments::Run& run) HWY_ATTR {
      if (none(run.lanes & lanes)) return;
      const VertexLight::Tables& tables = frame.vertexLight.tables[run.facet->piece];
      const auto [a, b, c] = tables.entriesOf(*run.facet);
      const Vec3* first = tables.table(run.facet->fromInside, 0);
      sources_[count_++] = {run.lanes, first + a, first + b, first + c, tables.length};
    });
  }

  [[nodiscard]] HWY_INLINE Shade terms(int pair) const {
    Shade sum{Vec3(0), Vec3(0)};
    for (int index = 0; index < count_; ++index) {
      const Source& source = sources_[index];
      const Vec3s own = select(source.lanes, weights_, Vec3(0));
      const auto add = [&](Vec3s& total, std::size_t at) HWY_ATTR {
        total = total + Vec3s(source.a[at]) * own.x + Vec3s(source.b[at]) * own.y + Vec3s(source.c[at]) * own.z;
      };
      add(sum.matte, 2 * pair * source.step);
      add(sum.gloss, (2 * pair + 1) * source.step);
    }
    return sum;
  }

 private:
  struct Source {
    Mask lanes;
    const Vec3 *a, *b, *c;
    std::size_t step;  ///< From one term to the next.
  };

  Vec3s weights_;
  std::array<Source, laneCount> sources_;
  int count_ = 0;
};

/// As `shade` would give, in `lanes`. `shadow(lamp, lanes, aim)` calls `aim()` if it needs a Sightline.
template <class Shadow>
HWY_INLINE Shade gouraudShade(const RasterFrame& frame, const Fragments& fragments, Mask lanes, const Surface& surface,
                              const Finish& finish, Shadow&& shadow) {
  Shade sum = shade({}, surface, finish, Unshadowed());
  if (frame.stage.lamps.empty()) return sum;
  const LightBlender blender(frame, fragments, lanes);
  for (int pair = 0; pair < frame.vertexLight.pairCount; ++pair) {
    const auto [matte, gloss] = blender.terms(pair);
    const Mask lit = lanes & (largest(abs(matte) + abs(gloss)) > 0);
    if (none(lit)) continue;
    const Lamp& lamp = frame.stage.lamps[pair];
    const Vec3s share = shadow(lamp, lit, [&]() HWY_ATTR {
      // Blending carries light past where the surface turns from the lamp, and must not end there in a step.
      const Sightline line = incomingFrom(lamp, surface.position).line;
      return Sightline{keptAbove(surface.normal, line.direction), line.distance};
    });
    assign(lit, sum.matte, sum.matte + matte * share);
    assign(lit, sum.gloss, sum.gloss + gloss * share);
  }
  return sum;
}

}  // namespace heartloop::world::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
