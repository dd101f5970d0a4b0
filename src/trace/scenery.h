/// A stage, arranged for rays.
#pragma once

#include "world/hierarchy.h"
#include "world/stage.h"

namespace heartloop::world {

/// Bodies that a ray can search.
struct Crowd {
  struct Member {
    Body body;
    bool shadows;
    Shortcut shortcut;
  };

  /// Up to this many bodies, a packet sizes them all up at once, which is quicker than a hierarchy.
  static constexpr int fewBodies = 32;

  /// Without `searchable`, a ray tries every body.
  Crowd(const Stage& stage, std::span<const Body> bodies, bool searchable = true);

  /// Those that every ray tries.
  std::vector<Member> endless;

  /// The rest: by place in the hierarchy or, where there is none, nearest the eye first.
  std::vector<Member> placed;
  Hierarchy hierarchy;

  /// Where there is no hierarchy, the x, y, z and radius of a ball round each placed member.
  std::array<std::array<float, fewBodies>, 4> balls{};
};

/// How a crowd looks from one point, such as the eye or a lamp.
struct Outlook {
  /// The unit directions d that have d · axis > cosine.
  struct Cone {
    Vec3 axis;
    float cosine;
  };

  enum class Rays : std::uint8_t { leave, arrive };

  /// Of no use to any ray.
  Outlook() = default;
  Outlook(const Crowd& crowd, Vec3 point, Rays rays);

  /// The directions of the rays through the point that may meet each placed member or, where there is a hierarchy,
  /// each child of its root.
  std::vector<Cone> cones;
};

struct SolidParts {
  /// A ray must meet each of these to meet the solid: all of an intersection's, and the first of a difference's.
  std::vector<Crowd::Member> essential;
  Crowd optional;
};

/// It points into its stage, which must outlive it.
struct Scenery {
  explicit Scenery(const Stage& stage, bool searchable = true);

  const Stage& stage;
  Crowd bodies;
  Outlook fromEye;
  std::vector<Outlook> toLamps;    ///< One for each of the stage's.
  std::vector<SolidParts> solids;  ///< One for each of the stage's.
};

}  // namespace heartloop::world
