#include "trace/sweep.h"

namespace heartloop::world {

SolidSweep::SolidSweep(const Workspace& workspace, int lane, float t)
    : crossings_(workspace.crossings), states_(workspace.terms.size()) {
  for (int index = 0; index < int(states_.size()); ++index) {
    const Term& term = workspace.terms[index];
    for (int part = index + 1; part < term.end; part = workspace.terms[part].end) {
      states_[part].parent = index;
      if (part > index + 1 && term.join == Join::difference) states_[part].vote = -1;
      if (part > index + 1 && term.join == Join::intersection) ++states_[index].quorum;
    }
    for (int crossing = term.firstCrossing; crossing < term.endCrossing; ++crossing) {
      if (crossings_[crossing].t[lane] > t) ahead_.push_back({crossings_[crossing].t[lane], crossing, index});
    }
  }
  // Past its last crossing the ray is outside everything, so undoing them all tells where it is now.
  for (const Event& event : ahead_) flip(event.term);
  std::ranges::make_heap(ahead_, std::greater(), &Event::t);
}

int SolidSweep::advanceTo(float t) {
  int chosen = ahead_.front().crossing;
  while (!ahead_.empty() && next() <= t) {
    std::ranges::pop_heap(ahead_, std::greater(), &Event::t);
    const Event event = ahead_.back();
    ahead_.pop_back();
    flip(event.term);
    if (crossings_[event.crossing].object < crossings_[chosen].object) chosen = event.crossing;
  }
  return chosen;
}

void SolidSweep::flip(int term) {
  State& state = states_[term];
  state.inside = !state.inside;
  if (state.parent < 0) return;
  State& parent = states_[state.parent];
  parent.votes += state.inside ? state.vote : -state.vote;
  if ((parent.votes >= parent.quorum) != parent.inside) flip(state.parent);
}

}  // namespace heartloop::world
