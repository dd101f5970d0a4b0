/// The memory that one thread's rays work in.
#pragma once

#include <heartloop/world/world.h>

#include "world/crossings.h"

namespace heartloop::world {

/// A part of a solid that a packet comes near. Its own parts follow it.
struct Term {
  Join join;  ///< A group stands for a lone object.
  int end;    ///< The first term that is not one of its own.

  // A lone object's places in the list of crossings.
  int firstCrossing = 0;
  int endCrossing = 0;
};

struct Workspace {
  Crossings crossings;
  std::vector<Term> terms;
};

}  // namespace heartloop::world
