/// One ray's way through a solid, for when it has many crossings: they are put in order, and each then changes only
/// the terms above it.
#pragma once

#include "trace/workspace.h"

namespace heartloop::world {

class SolidSweep {
 public:
  /// Stands at `t` on one lane's ray. `workspace` must hold a solid, and outlive this.
  SolidSweep(const Workspace& workspace, int lane, float t);

  [[nodiscard]] bool inside() const { return states_.front().inside; }

  /// The t of the next crossing, or infinity.
  [[nodiscard]] float next() const { return ahead_.empty() ? infinity : ahead_.front().t; }

  /// Moves on to `t`, which must be `next` or more. Returns the crossing on the way whose object was named first.
  int advanceTo(float t);

 private:
  /// A term holds the ray while the votes of the parts that do add up to its quorum.
  struct State {
    int parent = -1;
    int vote = 1;  ///< A cutter's is −1.
    int quorum = 1;
    int votes = 0;
    bool inside = false;
  };

  struct Event {
    float t;
    int crossing;
    int term;
  };

  void flip(int term);

  const Crossings& crossings_;
  std::vector<State> states_;  ///< One for each term.
  std::vector<Event> ahead_;   ///< A heap, with the nearest on top.
};

}  // namespace heartloop::world
