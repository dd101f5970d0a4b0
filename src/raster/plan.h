/// How each body of a stage is to be drawn: as a mesh, or by rays.
#pragma once

#include "raster/tessellation.h"
#include "world/wires.h"

namespace heartloop::world {

/// An object that is in view, as a mesh.
struct Piece {
  int object;
  std::shared_ptr<const Model> model;
  const WireBits* wires;  ///< By triangle. Null where no edge is drawn.

  // From and to the model's space.
  Affine toWorld;
  Affine toLocal;
  ClipMap toClip;
  Affine roughlyToClip;

  double near;  ///< The depth at which it is cut off.
  Shading shading;
  Style style;
  bool endless;         ///< It is a plane.
  bool unclipped;       ///< Each of its facets is sure to be a whole triangle.
  bool twoSided;        ///< Its inside may be seen.
  bool mirrored;        ///< Its place turns its triangles' corners the other way round.
  bool lifted = false;  ///< Rays leave from the curve that its normals describe, which its triangles fall short of.

  [[nodiscard]] const Mesh& mesh() const { return model->mesh(); }
};

/// Whether all that `material` lets through goes straight on, so that it shows whatever the z-buffer has behind it.
[[nodiscard]] inline bool isVeil(const Material& material) {
  return largest(material.transmit) > 0 && material.ior == 1;
}

struct Plan {
  /// In view at once.
  static constexpr std::size_t maxTriangles = 20'000'000;

  /// Past this many, a world that the tracer would draw alike takes it less time and far less memory.
  static constexpr std::size_t manyTriangles = 8'000'000;

  /// Throws Error past maxTriangles.
  Plan(const Stage& stage, const Screen& screen, Tessellator& tessellator);

  /// The stage as rays should meet it, where a shape with few segments has its facets and a wireframe no shadow.
  /// It points into this plan.
  [[nodiscard]] Stage forRays(const Stage& stage) const;

  /// The tracer would draw the same picture, and sooner. Nothing else is filled in.
  bool leftToTracer = false;

  std::vector<Piece> pieces;

  /// Those that have no mesh, and the samples that may see them.
  std::vector<Body> meshless;
  Rect meshlessArea;

  /// Whether anything mirrors, refracts or has no mesh.
  bool needsRays = false;

 private:
  void add(const Stage& stage, const Screen& screen, Tessellator& tessellator, Body body);

  std::vector<std::pair<int, Shape>> facetedObjects_;
  std::vector<int> wireObjects_;
  std::size_t triangleCount_ = 0;
};

}  // namespace heartloop::world
