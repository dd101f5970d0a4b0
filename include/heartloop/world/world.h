/// A 3D scene, as a tree of nodes. It says what there is, and a renderer draws it.
#pragma once

#include <heartloop/world/camera.h>
#include <heartloop/world/light.h>
#include <heartloop/world/shapes.h>

#include <optional>

namespace heartloop::world {

enum class Renderer : std::uint8_t { trace, raster };
enum class Shading : std::uint8_t { flat, gouraud, phong };
enum class Style : std::uint8_t { shaded, wireframe, mixed };

/// How a group joins its children. A merger has no inner walls, and a difference cuts the rest from the first.
enum class Join : std::uint8_t { group, merger, intersection, difference };

struct Node;

struct Group {
  Join join = Join::group;
  std::vector<Node> children;
};

/// A shape converts to `content`: `Node{Sphere{2}, Affine::translation({0, 2, 0})}`.
struct Node {
  std::variant<Group, Shape, Camera, Light, Fog> content = {};

  /// From its own space to its parent's. It also scales a light's reach and radius, a camera's span and a fog.
  Affine transform = {};

  /// Null is the parent's. Nodes may share one.
  std::shared_ptr<const Material> material = {};

  /// False casts none, nor does anything below it.
  bool shadows = true;

  // For the z-buffer. What is not given is the parent's.
  std::optional<Shading> shading = {};
  std::optional<Style> style = {};
  int segments = 0;  ///< Pieces round a round shape. 0 at the top means enough to look round.
};

struct World {
  static constexpr int maxBounces = 32;
  static constexpr int maxSamples = 1024;
  static constexpr int defaultSamples = 9;

  /// Of several cameras or fogs, the last one counts. With no camera it is `Camera{}`.
  std::vector<Node> nodes = {};

  Renderer renderer = Renderer::trace;

  /// What reflected and refracted rays see when they hit nothing.
  Color sky = colors::black;
  int bounces = 5;

  /// The most for a pixel. 1 is one at each pixel's centre, with no texture filtering.
  int samples = defaultSamples;

  /// False turns every shadow off.
  bool shadows = true;

  // For the z-buffer.
  Shading shading = Shading::phong;
  Style style = Style::shaded;
};

}  // namespace heartloop::world
