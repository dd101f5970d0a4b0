#include "script/budget.h"

#include <fmt/core.h>

namespace heartloop {
namespace {

[[noreturn]] void refusePast(std::size_t limit, std::string_view things) {
  throw Error(fmt::format("the frame is past its limit of {} {}", limit, things));
}

}  // namespace

Budget::Budget(std::stop_token stop)
    : stop_(std::move(stop)), deadline_(threadTime() + maxTime), earliestEnd_(coarseWallTime() + maxTime) {}

void Budget::checkTime() {
  throwIfStopped(stop_);
  if (coarseWallTime() < earliestEnd_) return;
  const Seconds left = deadline_ - threadTime();
  if (left <= Seconds::zero()) {
    throw Error(fmt::format("the scene ran past its time limit of {} seconds a frame; is there an endless loop?",
                            maxTime.count()));
  }
  earliestEnd_ = coarseWallTime() + left;
}

void Budget::spendPoints(std::size_t count) {
  points_ += count;
  if (points_ > maxPoints) refusePast(maxPoints, "points");
  checkTime();
}

void Budget::spendWorld() {
  if (++worlds_ > maxWorlds) refusePast(maxWorlds, "worlds");
}

void Budget::spendWorldNode() {
  if (++worldNodes_ > maxWorldNodes) refusePast(maxWorldNodes, "3D nodes");
}

void Budget::spendTriangles(const void* model, std::size_t count) {
  if (!models_.insert(model).second) return;
  triangles_ += count;
  if (triangles_ > maxOutlineTriangles) refusePast(maxOutlineTriangles, "triangles in text and 2D shapes");
}

void Budget::spendLine() {
  if (++lines_ > maxLinesPrinted) refusePast(maxLinesPrinted, "printed lines");
}

void Budget::refuseTable() const {
  if (depth_ > maxDepth) {
    throw Error(fmt::format("nesting is past its limit of {} levels; does a group hold itself?", maxDepth));
  }
  refusePast(maxTables, "nodes and lists");
}

}  // namespace heartloop
