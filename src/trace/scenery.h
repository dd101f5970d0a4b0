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

  /// Without `searchable` there is no hierarchy, and a ray tries every body.
  Crowd(const Stage& stage, std::span<const Body> bodies, bool searchable = true);

  /// Those that every ray tries: they are endless, or too few to be worth a hierarchy. Nearest the eye first.
  std::vector<Member> loose;

  Hierarchy hierarchy;
  std::vector<Member> placed;  ///< By place in the hierarchy.

  bool hasBoxes = false;  ///< Whether a ray tests any box on its way through.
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
  std::vector<SolidParts> solids;  ///< One for each of the stage's.
};

}  // namespace heartloop::world
