#include "draw/flatten.h"

namespace heartloop {
namespace {

constexpr float mostPiecesInCubic = 1024;

struct Cubic {
  Vec2 start;
  std::array<Vec2, 3> legs;  ///< From each control point to the next.
  Vec2 end;
  float pieces = 0;  ///< How many straight pieces it needs. Not whole: smoothly joined cubics share pieces.

  Cubic(Vec2 from, Vec2 control1, Vec2 control2, Vec2 to, float tolerance)
      : start(from), legs{control1 - from, control2 - control1, to - control2}, end(to) {
    // A chord over a step dt strays by bend × dt² / 8, and nudging the corners takes a third off that.
    const float needed = std::sqrt(sharpestBend() / (12 * tolerance));
    pieces = needed < mostPiecesInCubic ? needed : mostPiecesInCubic;
  }

  /// A bound on the acceleration across the curve. Speeding up along it needs no further pieces.
  [[nodiscard]] float sharpestBend() const {
    const Vec2 chord = glm::normalize(end - start);
    float sway = 0;
    for (const Vec2 leg : legs) {
      if (leg == Vec2(0)) continue;
      sway = glm::dot(leg, chord) > 0 ? std::max(sway, std::abs(cross(leg, chord)) / glm::length(leg)) : 1;
    }
    const auto across = [&](Vec2 turn) {
      if (sway >= 1) return glm::length(turn);
      return std::min(glm::length(turn), std::abs(cross(turn, chord)) + sway * std::abs(glm::dot(turn, chord)));
    };
    return 6 * std::max(across(legs[1] - legs[0]), across(legs[2] - legs[1]));
  }

  /// The point at `u`, nudged outwards so that chords of `step` either side enclose the curve's area.
  [[nodiscard]] Vec2 corner(float u, float step) const {
    const Vec2 early = legs[1] - legs[0];
    const Vec2 change = legs[2] - legs[1] - early;
    const Vec2 point = start + u * (3.0F * legs[0] + u * (3.0F * early + u * change));
    const Vec2 heading = legs[0] + u * (2.0F * early + u * change);
    const float bend = 6 * cross(heading, early + u * change) / glm::dot(heading, heading);
    const float nudge = bend * step * step / 12;
    return std::isfinite(nudge) ? point + nudge * Vec2(heading.y, -heading.x) : point;
  }

  /// Whether one chord may span the join: there is no corner, and both sides bend about as much.
  [[nodiscard]] bool flowsInto(const Cubic& next) const {
    const float density = pieces * glm::distance(next.start, next.end);
    const float nextDensity = next.pieces * glm::distance(start, end);
    return std::abs(cross(legs[2], next.legs[0])) < 0.01F * glm::dot(legs[2], next.legs[0]) &&
           density < 1.6F * nextDensity && nextDensity < 1.6F * density;
  }
};

/// Adds corners along smoothly joined cubics, so that each piece strays equally far.
void flattenRun(std::span<const Cubic> run, std::vector<Vec2>& points) {
  double total = 0;
  for (const Cubic& cubic : run) total += cubic.pieces;
  // One piece has no corner to nudge.
  const int count = total < 0.8 ? 1 : std::max(2, int(std::ceil(total)));
  const double share = total / count;

  double passed = 0;
  int placed = 1;
  for (const Cubic& cubic : run) {
    for (; placed < count && placed * share < passed + cubic.pieces; ++placed) {
      points.push_back(cubic.corner(float(placed * share - passed) / cubic.pieces, float(share) / cubic.pieces));
    }
    passed += cubic.pieces;
  }
  points.push_back(run.back().end);
}

}  // namespace

std::vector<Contour> flatten(const Curves& curves, const Transform& transform, float tolerance) {
  std::vector<Contour> contours;
  std::vector<Cubic> run;
  const auto endRun = [&] {
    if (!run.empty()) flattenRun(run, contours.back().points);
    run.clear();
  };

  const Vec2* next = curves.points.data();
  for (const Verb verb : curves.verbs) {
    if (verb == Verb::cubic) {
      const Cubic cubic(transform(next[-1]), transform(next[0]), transform(next[1]), transform(next[2]), tolerance);
      next += 3;
      if (!run.empty() && !run.back().flowsInto(cubic)) endRun();
      run.push_back(cubic);
      continue;
    }
    endRun();
    if (verb == Verb::move) contours.emplace_back();
    Contour& contour = contours.back();
    if (verb == Verb::close) {
      contour.closed = true;
      if (contour.points.size() > 1 && contour.points.back() == contour.points.front()) contour.points.pop_back();
    } else {
      contour.points.push_back(transform(*next++));
    }
  }
  endRun();
  return contours;
}

}  // namespace heartloop
