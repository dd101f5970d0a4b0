#include "draw/stroke.h"

#include <fmt/core.h>
#include <heartloop/core/error.h>

namespace heartloop {
namespace {

/// A straight piece of the line, from one corner to the next.
struct Leg {
  Vec2 heading;
  float length;

  Leg(Vec2 from, Vec2 to) : heading(to - from), length(glm::length(heading)) { heading /= length; }
  [[nodiscard]] Vec2 left() const { return {-heading.y, heading.x}; }
};

class Stroker {
 public:
  Stroker(float radius, float tolerance)
      : radius_(radius), arcStep_(std::clamp(std::sqrt(8 * tolerance / radius), 0.005F, 0.8F)) {}

  /// Walks round a ring of corners, at `radius` to its left.
  [[nodiscard]] Contour leftOf(std::span<const Vec2> ring) {
    Contour outline{{}, true};
    outline.points.reserve(ring.size() + 32);
    Leg in(ring.back(), ring.front());
    for (std::size_t i = 0; i < ring.size(); ++i) {
      const Leg out(ring[i], ring[i + 1 < ring.size() ? i + 1 : 0]);
      join(ring[i], in, out, outline.points);
      in = out;
    }
    return outline;
  }

  [[nodiscard]] Contour dot(Vec2 center) {
    Contour outline{{}, true};
    roundOff(center, {0, 1}, float(2 * pi), outline.points);
    return outline;
  }

 private:
  void join(Vec2 corner, const Leg& in, const Leg& out, std::vector<Vec2>& points) {
    const float sine = cross(in.heading, out.heading);
    const float cosine = glm::dot(in.heading, out.heading);
    const bool inside = sine > 1e-6F;
    // Where the two sides cross, if that is within both legs on the inside, or close to the arc on the outside.
    const bool mitre = inside ? 2 * radius_ * sine <= (1 + cosine) * std::min(in.length, out.length)
                              : cosine > 1 - arcStep_ * arcStep_ / 2;
    if (mitre) {
      points.push_back(corner + (in.left() + out.left()) * (radius_ / (1 + cosine)));
      return;
    }
    points.push_back(corner + in.left() * radius_);
    if (inside) {
      points.push_back(corner);  // Through the corner, so that no point winds the wrong way.
    } else {
      roundOff(corner, in.left(), std::atan2(std::abs(sine), cosine), points);
    }
    points.push_back(corner + out.left() * radius_);
  }

  /// Turns clockwise through `angle`, with corners at the middle of each step, far enough out to keep the area.
  void roundOff(Vec2 center, Vec2 from, float angle, std::vector<Vec2>& points) {
    const int count = int(angle / arcStep_) + 1;
    if ((roundPoints_ += count) > maxRoundPoints) {
      throw Error(fmt::format("the stroke is past its limit of {} points in joins and caps", maxRoundPoints));
    }
    const float step = angle / float(count);
    const Vec2 halfTurn(std::cos(step / 2), -std::sin(step / 2));
    const Transform turn{halfTurn, {-halfTurn.y, halfTurn.x}, {0, 0}};
    Vec2 spoke = turn(from * radius_ * (1 + step * step / 12));
    for (int i = 0; i < count; ++i, spoke = turn(turn(spoke))) points.push_back(center + spoke);
  }

  static constexpr int maxRoundPoints = 10'000'000;

  float radius_;
  float arcStep_;
  int roundPoints_ = 0;
};

}  // namespace

std::vector<Contour> strokeOutline(std::vector<Contour> lines, float radius, float tolerance) {
  Stroker stroker(radius, tolerance);
  const auto coincide = [tolerance](Vec2 a, Vec2 b) { return !(glm::distance(a, b) > tolerance / 16); };
  std::vector<Contour> outlines;
  for (Contour& line : lines) {
    std::vector<Vec2>& points = line.points;
    const bool closed = line.closed;
    points.erase(std::unique(points.begin(), points.end(), coincide), points.end());
    while (closed && points.size() > 1 && coincide(points.back(), points.front())) points.pop_back();

    if (points.size() == 1) {
      outlines.push_back(stroker.dot(points.front()));
    } else if (closed && points.size() > 2) {
      outlines.push_back(stroker.leftOf(points));
      std::ranges::reverse(points);
      outlines.push_back(stroker.leftOf(points));
    } else {
      // There and back again makes a ring, whose two about-turns are the caps.
      points.reserve(2 * points.size());
      for (std::size_t i = points.size() - 2; i > 0; --i) points.push_back(points[i]);
      outlines.push_back(stroker.leftOf(points));
    }
  }
  return outlines;
}

}  // namespace heartloop
