/// A triangle mesh that is ready to be drawn.
#pragma once

#include <heartloop/world/material.h>
#include <heartloop/world/space.h>

namespace heartloop::world {

struct TriangleIndex;
struct WireBits;

/// It takes time to make and never changes, so frames and threads should share one.
class Model {
 public:
  /// `materials` are those that `mesh.materials` counts in. They show where no node above names one.
  /// Throws Error if an index is out of range or a position is not finite.
  explicit Model(Mesh mesh, std::vector<Material> materials = {});
  ~Model();

  [[nodiscard]] const Mesh& mesh() const { return mesh_; }
  [[nodiscard]] const std::vector<Material>& materials() const { return materials_; }
  [[nodiscard]] const Bounds& bounds() const { return bounds_; }

  /// The hierarchy that rays search, which is built at first need.
  [[nodiscard]] const TriangleIndex& index() const;

  /// The edges that a wireframe shows, by triangle. They too are found at first need.
  [[nodiscard]] const std::vector<WireBits>& wires() const;

 private:
  struct Lazy;

  Mesh mesh_;
  std::vector<Material> materials_;
  Bounds bounds_;
  std::unique_ptr<Lazy> lazy_;
};

}  // namespace heartloop::world
