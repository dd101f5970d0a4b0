#include "world/trapezoids.h"

#include <heartloop/core/error.h>

#include <cmath>
#include <utility>

namespace heartloop::world {
namespace {

/// An outline that turns by more than about 25° at a point has a corner there.
constexpr float smoothCosine = 0.9F;

/// A piece of an outline that is not level. Its normals point towards +x.
struct Edge {
  RimPoint low, high;
  int winding;

  // While it is the left side of a trapezoid that is still growing.
  const Edge* partner = nullptr;
  float since = 0;
  bool carriesOn = false;

  [[nodiscard]] double shareAt(double y) const {
    return (y - low.position.y) / (double(high.position.y) - low.position.y);
  }
  [[nodiscard]] double xAt(double y) const {
    return std::lerp(double(low.position.x), double(high.position.x), shareAt(y));
  }
  [[nodiscard]] RimPoint at(float y, float facing) const {
    return {{xAt(y), y}, facing * glm::mix(low.normal, high.normal, float(shareAt(y)))};
  }
};

std::vector<Edge> edgesOf(std::span<const Contour> contours) {
  std::vector<Edge> edges;
  for (const Contour& contour : contours) {
    std::vector<Vec2> points = contour.points;
    points.erase(std::unique(points.begin(), points.end()), points.end());
    if (points.size() > 1 && points.front() == points.back()) points.pop_back();
    const std::size_t count = points.size();
    if (count < 3) continue;
    const auto normalOf = [&](std::size_t piece) {
      const glm::dvec2 way = points[(piece + 1) % count] - points[piece % count];
      return Vec2(glm::normalize(glm::dvec2(way.y, -way.x)));
    };
    for (std::size_t piece = 0; piece < count; ++piece) {
      const Vec2 from = points[piece];
      const Vec2 to = points[(piece + 1) % count];
      const Vec2 own = normalOf(piece);
      const auto meeting = [&](Vec2 other) {
        return glm::dot(own, other) > smoothCosine ? glm::normalize(own + other) : own;
      };
      const Vec2 atFrom = meeting(normalOf(piece + count - 1));
      const Vec2 atTo = meeting(normalOf(piece + 1));
      if (from.y < to.y) edges.push_back({{from, atFrom}, {to, atTo}, 1});
      if (from.y > to.y) edges.push_back({{to, -atTo}, {from, -atFrom}, -1});
    }
  }
  return edges;
}

/// Moves a level line up through the edges. Between two of its stops, no edge starts, ends or crosses another.
class Sweep {
 public:
  explicit Sweep(std::vector<Edge> edges) : edges_(std::move(edges)) {
    std::ranges::stable_sort(edges_, {}, [](const Edge& edge) { return edge.low.position.y; });
  }

  Fill run() {
    auto waiting = edges_.begin();
    for (float y = edges_.empty() ? none : waiting->low.position.y; y != none;) {
      std::erase_if(met_, [&](const Meeting& meeting) { return meeting.edge->high.position.y <= y; });
      for (; waiting != edges_.end() && waiting->low.position.y <= y; ++waiting) met_.push_back({&*waiting, 0});
      float next = waiting == edges_.end() ? none : waiting->low.position.y;
      for (const Meeting& meeting : met_) next = std::min(next, meeting.edge->high.position.y);
      for (float tried = none; tried != next;) next = firstCrossing(y, tried = next);
      pairUp(y);
      y = next;
    }
    return std::move(fill_);
  }

 private:
  static constexpr float none = std::numeric_limits<float>::infinity();

  struct Meeting {
    Edge* edge;
    double x;
  };

  /// Orders the edges as they are half way from `bottom` to `top`. Returns where two neighbours cross, or `top`.
  float firstCrossing(float bottom, float top) {
    if ((work_ += std::ssize(met_)) > maxOutlineWork) throw Error("an outline is too intricate to be made solid");
    for (Meeting& meeting : met_) meeting.x = meeting.edge->xAt((double(bottom) + top) / 2);
    // Few are out of place, so they are sorted alone and merged in.
    const auto unsorted = std::ranges::is_sorted_until(met_, {}, &Meeting::x);
    std::ranges::stable_sort(unsorted, met_.end(), {}, &Meeting::x);
    std::ranges::inplace_merge(met_, unsorted, {}, &Meeting::x);

    float first = top;
    for (std::size_t at = 1; at < met_.size(); ++at) {
      const double below = met_[at].edge->xAt(bottom) - met_[at - 1].edge->xAt(bottom);
      const double above = 2 * (met_[at].x - met_[at - 1].x) - below;
      if (below * above >= 0) continue;
      const auto y = float(std::lerp(double(bottom), double(top), below / (below - above)));
      if (y > bottom) first = std::min(first, y);
    }
    return first;
  }

  /// Ends at `y` the trapezoids whose sides no longer face each other, and starts new ones.
  void pairUp(float y) {
    std::vector<std::pair<Edge*, const Edge*>> pairs;
    int winding = 0;
    for (std::size_t at = 0; at < met_.size(); ++at) {
      const bool touching = at > 0 && met_[at].x == met_[at - 1].x;
      if (winding == 0 && !touching) pairs.emplace_back(met_[at].edge, nullptr);
      winding += met_[at].edge->winding;
      pairs.back().second = met_[at].edge;
    }

    // Where the fill starts or stops along the line, as seen from below (+) and above (−).
    std::vector<std::pair<float, int>> steps;
    for (const auto& [left, right] : pairs) left->carriesOn = left->partner == right;
    for (Edge* left : growing_) {
      if (left->carriesOn) continue;
      const Edge* right = std::exchange(left->partner, nullptr);
      fill_.trapezoids.push_back(
          {{right->at(left->since, 1), right->at(y, 1)}, {left->at(y, -1), left->at(left->since, -1)}});
      steps.insert(steps.end(), {{left->xAt(y), 1}, {right->xAt(y), -1}});
    }
    growing_.clear();
    for (const auto& [left, right] : pairs) {
      growing_.push_back(left);
      if (std::exchange(left->carriesOn, false)) continue;
      left->partner = right;
      left->since = y;
      steps.insert(steps.end(), {{left->xAt(y), -1}, {right->xAt(y), 1}});
    }
    addLedges(steps, y);
  }

  /// There is one wherever the fill is on only one side of the line.
  void addLedges(std::vector<std::pair<float, int>>& steps, float y) {
    std::ranges::sort(steps);
    int filled = 0;
    for (std::size_t at = 0; at + 1 < steps.size(); ++at) {
      filled += steps[at].second;
      if (filled == 0 || steps[at].first == steps[at + 1].first) continue;
      const Vec2 normal(0, filled > 0 ? 1 : -1);
      const RimPoint left{{steps[at].first, y}, normal};
      const RimPoint right{{steps[at + 1].first, y}, normal};
      fill_.ledges.push_back(filled > 0 ? Rim{right, left} : Rim{left, right});
    }
  }

  std::vector<Edge> edges_;
  std::vector<Meeting> met_;
  std::vector<Edge*> growing_;  ///< The left sides.
  std::int64_t work_ = 0;
  Fill fill_;
};

}  // namespace

Fill fillOf(std::span<const Contour> contours) { return Sweep(edgesOf(contours)).run(); }

}  // namespace heartloop::world
