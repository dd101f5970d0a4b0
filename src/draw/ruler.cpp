#include <heartloop/draw/ruler.h>

#include "draw/bezier.h"
#include "draw/curves.h"

namespace heartloop {

/// A line, or a stretch of curve whose pace is so even that a distance along it gives its u directly.
struct Ruler::Piece {
  Bezier curve;
  bool straight;
  double start;
  double end;
  Vec2 haste{0, 0};  ///< At each end, how much faster u grows than the share of the length does.

  [[nodiscard]] static Piece line(Vec2 from, Vec2 to, double start) {
    return {{{from, glm::mix(from, to, 1 / 3.0F), glm::mix(from, to, 2 / 3.0F), to}},
            true,
            start,
            start + glm::distance(glm::dvec2(from), glm::dvec2(to))};
  }

  /// Adds `curve` to `pieces`, halved until each part places its points within `tolerance`.
  static void addCurve(std::vector<Piece>& pieces, const Bezier& curve, float tolerance, int halvingsLeft = 12) {
    const float early = curve.part(0, 0.25F).length();
    const float late = curve.part(0.75F, 1).length();
    const float length = early + curve.part(0.25F, 0.75F).length() + late;
    if (!(length > 0 && std::isfinite(length))) return;

    // Past 3 the cubic in `parameterAt` would turn back.
    const auto hasteAt = [&](float u) { return std::min(length / glm::length(curve.velocity(u)), 3.0F) - 1; };
    const double start = pieces.empty() ? 0 : pieces.back().end;
    const Piece piece{curve, false, start, start + length, {hasteAt(0), hasteAt(1)}};
    const float error = length * std::max(std::abs(piece.parameterAt(start + early) - 0.25F),
                                          std::abs(piece.parameterAt(piece.end - late) - 0.75F));
    if (error <= tolerance || halvingsLeft == 0) {
      if (piece.end > start) pieces.push_back(piece);
      return;
    }
    addCurve(pieces, curve.part(0, 0.5F), tolerance, halvingsLeft - 1);
    addCurve(pieces, curve.part(0.5F, 1), tolerance, halvingsLeft - 1);
  }

  /// Hermite's cubic, from the pace at both ends.
  [[nodiscard]] float parameterAt(double distance) const {
    const auto share = float(std::clamp((distance - start) / (end - start), 0.0, 1.0));
    return share + share * (1 - share) * ((1 - share) * haste[0] - share * haste[1]);
  }

  [[nodiscard]] Vec2 tangentAt(double distance) const {
    // A curve may stand still at an end, so look just inside it.
    const Vec2 heading = straight ? curve.controls[3] - curve.controls[0]
                                  : curve.velocity(std::clamp(parameterAt(distance), 1e-4F, 1 - 1e-4F));
    return heading == Vec2(0) ? Vec2(1, 0) : Vec2(glm::normalize(glm::dvec2(heading)));
  }

  /// It goes straight on past its ends.
  [[nodiscard]] Vec2 pointAt(double distance) const {
    const double past = distance - std::clamp(distance, start, end);
    const Vec2 point = curve.at(parameterAt(distance));
    return past == 0 ? point : point + float(past) * tangentAt(distance);
  }
};

Ruler::Ruler(const Path& path) : path_(path) {
  if (path.empty()) return;
  constexpr float fineness = 2e-5F;  // A twentieth of a pixel, where the path fills a large screen.
  const float tolerance = fineness * glm::length(path.bounds().size());
  const std::vector<Verb>& verbs = path.curves()->verbs;
  closed_ = verbs.back() == Verb::close && std::ranges::count(verbs, Verb::move) == 1;

  std::vector<Piece> pieces;
  pieces.reserve(verbs.size());
  auto nextPoint = [&, next = path.curves()->points.begin()]() mutable { return path.transform()(*next++); };
  Vec2 first(0);
  Vec2 pen(0);
  for (const Verb verb : verbs) {
    const Vec2 from = pen;
    if (verb == Verb::move) {
      pen = first = nextPoint();
    } else if (verb == Verb::cubic) {
      const Bezier curve{{from, nextPoint(), nextPoint(), pen = nextPoint()}};
      Piece::addCurve(pieces, curve, tolerance);
    } else {
      pen = verb == Verb::close ? first : nextPoint();
      const Piece line = Piece::line(from, pen, pieces.empty() ? 0 : pieces.back().end);
      if (line.end > line.start && std::isfinite(line.end)) pieces.push_back(line);
    }
  }
  if (pieces.empty()) return;
  length_ = pieces.back().end;
  pieces_ = std::make_shared<const std::vector<Piece>>(std::move(pieces));
}

double Ruler::wrapped(double distance) const {
  return closed_ ? distance - length_ * std::floor(distance / length_) : distance;
}

const Ruler::Piece& Ruler::pieceAt(double distance) const {
  return *std::ranges::lower_bound(pieces_->begin(), pieces_->end() - 1, distance, {}, &Piece::end);
}

Ruler::Place Ruler::at(float distance) const {
  if (!pieces_) return {path_.empty() ? Vec2(0) : path_.bounds().center(), {1, 0}};
  const double along = wrapped(distance);
  const Piece& piece = pieceAt(along);
  return {piece.pointAt(along), piece.tangentAt(along)};
}

std::vector<Vec2> Ruler::marks(float first, float step, int count) const {
  std::vector<Vec2> points(count, at(0).point);
  const Piece* piece = nullptr;
  for (int i = 0; pieces_ && i < count; ++i) {
    const double along = wrapped(first + double(i) * step);
    if (piece == nullptr || along < piece->start || along > piece->end) piece = &pieceAt(along);
    points[i] = piece->pointAt(along);
  }
  return points;
}

void Ruler::trace(double from, double to, PathBuilder& pen, bool& penDown) const {
  auto piece = std::ranges::upper_bound(*pieces_, from, {}, &Piece::end);
  for (; piece != pieces_->end() && piece->start < to; ++piece) {
    const auto [a, b, c, d] = piece->curve.part(piece->parameterAt(from), piece->parameterAt(to)).controls;
    if (!penDown || a != pen.position()) pen.moveTo(a);
    piece->straight ? pen.lineTo(d) : pen.cubicTo(b, c, d);
    penDown = true;
  }
}

Path Ruler::trimmed(double from, double to) const {
  if (to - from >= 1) return path_;
  const double span = to - from - std::floor(to - from);
  if (!pieces_ || !(span > 0 && span < 1)) return {};

  const double start = from - std::floor(from);
  PathBuilder pen;
  bool penDown = false;
  trace(start * length_, (start + span) * length_, pen, penDown);
  trace(0, (start + span - 1) * length_, pen, penDown);
  return pen.build();
}

}  // namespace heartloop
