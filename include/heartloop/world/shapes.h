/// The 3D shapes. Each is centred on the origin, and the round ones turn about y.
#pragma once

#include <heartloop/draw/path.h>
#include <heartloop/world/model.h>

namespace heartloop::world {

struct Sphere {
  float radius = 1;
};

struct Cuboid {
  Vec3 size{1};
};

/// `corner` is the radius of its edges, and counts for no more than half the shortest side.
struct RoundedBox {
  Vec3 size{1};
  float corner = 0.1F;
};

struct Cylinder {
  float radius = 1;
  float height = 2;
  bool caps = true;
};

/// Its tip is up.
struct Cone {
  float radius = 1;
  float height = 2;
  bool caps = true;
};

/// A cylinder with round ends. `height` includes them.
struct Capsule {
  float radius = 0.5F;
  float height = 2;
};

struct Torus {
  float radius = 1;
  float tube = 0.25F;
};

struct Disc {
  float radius = 1;
  float hole = 0;  ///< The inner radius.
};

/// y = 0, and solid below.
struct Plane {};

/// Spheres that melt together. Where two just touch, the surface stands a quarter of `blend` off them.
struct Blob {
  struct Ball {
    Vec3 center{0};
    float radius = 1;
  };

  std::vector<Ball> balls;
  float blend = 0.5F;
};

/// A model, as `placement` moves it.
struct Figure {
  std::shared_ptr<const Model> model;
  Affine placement = {};

  /// How far its triangles may lie under the smooth surface that they stand for, in the model's units.
  /// Rays leave from that far off, so that facets cast no jagged shadows on each other.
  float sag = 0;

  /// Where the model stands for a curved solid of about unit radius, this makes it anew with `segments` round it.
  Mesh (*withSegments)(int segments) = nullptr;
};

/// This list brings each of them to both renderers, to CSG and to Lua.
using Shape = std::variant<Sphere, Cuboid, RoundedBox, Cylinder, Cone, Capsule, Torus, Disc, Plane, Blob, Figure>;

/// Centres `model` in x and z, stands it on y = 0, and makes its longest side `size`.
[[nodiscard]] Figure fitted(std::shared_ptr<const Model> model, float size);

/// A plump solid whose outline is heartPath(size).
[[nodiscard]] Figure roundedHeart(Vec2 size);

/// Makes figures of 2D outlines, and remembers the recent ones. Several threads may share one.
class Extruder {
 public:
  Extruder();
  ~Extruder();

  /// What `outline` fills, in the xy plane, or `depth` thick and centred on it. Other depths and other transforms of
  /// the same curves share one model.
  [[nodiscard]] Figure extrude(const Path& outline, float depth = 0) const;

 private:
  struct Models;
  std::unique_ptr<Models> models_;
};

}  // namespace heartloop::world
