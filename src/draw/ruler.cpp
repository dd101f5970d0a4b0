#include <heartloop/draw/ruler.h>

#include <bit>

namespace heartloop {

Vec2 Ruler::Piece::at(double distance) const {
  return distance == end ? to : from + (to - from) * float((distance - start) / (end - start));
}

Ruler::Ruler(const Path& path) : path_(path) {
  if (path.empty()) return;
  constexpr float fineness = 2e-5F;  // A twentieth of a pixel, where the path fills a large screen.
  const std::vector<Contour> contours = path.contours(fineness * glm::length(path.bounds().size()));
  closed_ = contours.size() == 1 && contours.front().closed;

  double passed = 0;
  for (const auto& [points, closed] : contours) {
    pieces_.reserve(std::max(pieces_.capacity(), std::bit_ceil(pieces_.size() + points.size())));
    for (std::size_t i = 1; i < points.size() + (closed ? 1 : 0); ++i) {
      const Vec2 to = points[i < points.size() ? i : 0];
      const Piece piece{points[i - 1], to, passed, passed + glm::distance(glm::dvec2(points[i - 1]), glm::dvec2(to))};
      if (piece.end > passed && std::isfinite(piece.end)) {
        pieces_.push_back(piece);
        passed = piece.end;
      }
    }
  }
}

Ruler::Place Ruler::at(float distance) const {
  if (pieces_.empty()) return {path_.empty() ? Vec2(0) : path_.bounds().center(), {1, 0}};
  if (closed_) distance -= length() * std::floor(distance / length());
  const Piece& piece = *std::ranges::lower_bound(pieces_.begin(), pieces_.end() - 1, double(distance), {}, &Piece::end);
  return {piece.at(distance), (piece.to - piece.from) / float(piece.end - piece.start)};
}

void Ruler::trace(double from, double to, PathBuilder& pen, bool& penDown) const {
  auto piece = std::ranges::upper_bound(pieces_, from, {}, &Piece::end);
  for (; piece != pieces_.end() && piece->start < to; ++piece) {
    const Vec2 first = piece->at(std::max(from, piece->start));
    if (!penDown || first != pen.position()) pen.moveTo(first);
    pen.lineTo(piece->at(std::min(to, piece->end)));
    penDown = true;
  }
}

Path Ruler::trimmed(double from, double to) const {
  if (to - from >= 1) return path_;
  const double span = to - from - std::floor(to - from);
  if (pieces_.empty() || !(span > 0 && span < 1)) return {};

  const double total = pieces_.back().end;
  const double start = from - std::floor(from);
  PathBuilder pen;
  bool penDown = false;
  trace(start * total, (start + span) * total, pen, penDown);
  trace(0, (start + span - 1) * total, pen, penDown);
  return pen.build();
}

}  // namespace heartloop
