/// A world with its tree flattened: everything placed, inherited and converted once, for either renderer to draw.
#pragma once

#include <heartloop/world/world.h>

#include <span>

#include "world/hierarchy.h"
#include "world/view.h"

namespace heartloop::world {

/// A material, in the space of the node that named it.
struct Coat {
  const Material* material;
  Affine toTexture;
  Affine fromTexture;
  float textureScale;  ///< What `toTexture` makes lengths grow by.
};

/// True spheres and planes are in nearly every scene, and rays meet them without leaving the world's space.
struct Shortcut {
  enum class Form : std::uint8_t { none, ball, plane };

  Form form = Form::none;
  Vec3 vector{0};  ///< A ball's centre, or a plane's unit normal.
  float size = 0;  ///< A ball's radius, or how far along its normal a plane lies.
};

/// A shape in its place.
struct Object {
  const Shape* shape;
  Shortcut shortcut;

  /// From and to the shape's own space. For a Figure, that is its model's.
  Affine toWorld;
  Affine toLocal;

  Bounds bounds;
  Bounds ownBounds;  ///< In its own space.

  /// Of its Extent::pieces. Null where there are none.
  std::shared_ptr<const Hierarchy> pieces = {};

  /// How far from the true surface a hit may be found.
  float tolerance;

  /// Where surfaces coincide, a sheet shows over a solid, and that over anything transparent. Each counts as farther
  /// by this share, which rounding cannot outweigh.
  float deference;

  /// Its place in Stage::coats, to which each triangle adds its entry in `faceCoats`, if there are any.
  int coat;
  int coatCount;
  const std::uint32_t* faceCoats;

  bool shadows;
  bool opaque;
  bool sheet;  ///< It has no inside.
  bool convex;
  bool alone;   ///< It is no part of a solid.
  bool cutter;  ///< Its inside is the outside of the solid that it belongs to.

  Shading shading;
  Style style;
  int segments;

  [[nodiscard]] int coatOf(int triangle) const { return faceCoats ? coat + int(faceCoats[triangle]) : coat; }
};

/// An object or a solid, by its place in the stage's list of those.
struct Body {
  int index;
  bool isSolid;
};

/// Bodies that are merged, intersected or cut.
struct Solid {
  Join join;
  std::vector<Body> parts;
  Bounds bounds;
};

/// A light in its place.
struct Lamp {
  Light::Kind kind;
  Vec3 position;
  Vec3 direction;  ///< A unit vector.
  Vec3 color;      ///< In linear light, times its power.
  float fade;      ///< 1 / reach².
  float radius;
  float cosUmbra;
  float cosPenumbra;
  bool shadows;
};

/// A fog in its place. Its colour is the stage's sky.
struct Haze {
  float distance;
  float start;
  Fog::From from;
};

/// It points into its world, which must outlive it.
struct Stage {
  static constexpr int maxNesting = 256;

  /// Leaves out whatever has no size. Throws Error if groups nest deeper than maxNesting.
  explicit Stage(const World& world);

  [[nodiscard]] const Bounds& boundsOf(Body body) const {
    return body.isSolid ? solids[body.index].bounds : objects[body.index].bounds;
  }

  [[nodiscard]] std::span<const Coat> coatsOf(const Object& object) const {
    return std::span(coats).subspan(object.coat, object.coatCount);
  }

  const World& world;

  /// What there is to see. An opaque merger that is seen from outside is here as its parts, which look the same.
  std::vector<Body> bodies;

  std::vector<Object> objects;
  std::vector<Solid> solids;
  std::vector<Coat> coats;
  std::vector<Lamp> lamps;
  View view;
  std::optional<Haze> haze;
  Vec3 sky;  ///< What a ray sees that meets nothing, in linear light.
};

}  // namespace heartloop::world
