#include <heartloop/core/error.h>
#include <heartloop/draw/path.h>

#include "core/fingerprint.h"
#include "draw/flatten.h"

namespace heartloop {

Box Path::bounds() const { return empty() ? Box{} : transform_(curves_->bounds); }

Path Path::transformed(const Transform& transform) const {
  Path moved = *this;
  moved.transform_ = transform * transform_;
  return moved;
}

std::vector<Contour> Path::contours(float tolerance) const {
  return empty() ? std::vector<Contour>{} : flatten(*curves_, transform_, tolerance);
}

std::uint64_t Path::fingerprint() const {
  return empty() ? 0 : combine(curves_->fingerprint, fingerprintOfValue(transform_));
}

PathBuilder& PathBuilder::moveTo(Vec2 point) {
  start_ = position_ = point;
  penDown_ = false;
  return *this;
}

void PathBuilder::begin(Verb verb) {
  if (!penDown_) {
    verbs_.push_back(Verb::move);
    points_.push_back(start_);
  }
  penDown_ = verb != Verb::close;
  verbs_.push_back(verb);
}

PathBuilder& PathBuilder::lineTo(Vec2 point) {
  begin(Verb::line);
  points_.push_back(position_ = point);
  return *this;
}

PathBuilder& PathBuilder::quadraticTo(Vec2 control, Vec2 point) {
  return cubicTo((position_ + 2.0F * control) / 3.0F, (point + 2.0F * control) / 3.0F, point);
}

PathBuilder& PathBuilder::cubicTo(Vec2 control1, Vec2 control2, Vec2 point) {
  begin(Verb::cubic);
  points_.insert(points_.end(), {control1, control2, point});
  position_ = point;
  return *this;
}

PathBuilder& PathBuilder::arc(const Transform& ellipse, double start, double sweep) {
  constexpr double mostTurns = 1000;
  if (!(std::abs(sweep) <= 2 * pi * mostTurns)) throw Error("an arc can go round at most 1000 times");
  // A cubic follows an eighth of a circle to four parts in a million.
  const int count = std::max(1, int(std::ceil(std::abs(sweep) / (pi / 4) - 1e-6)));
  const auto handle = float(4.0 / 3 * std::tan(sweep / count / 4));
  Vec2 from(std::cos(start), std::sin(start));
  for (int i = 1; i <= count; ++i) {
    const Vec2 to(std::cos(start + sweep * i / count), std::sin(start + sweep * i / count));
    cubicTo(ellipse(from + handle * Vec2(-from.y, from.x)), ellipse(to - handle * Vec2(-to.y, to.x)), ellipse(to));
    from = to;
  }
  return *this;
}

PathBuilder& PathBuilder::close() {
  if (!penDown_) return *this;
  // An end that misses the start only by rounding would leave a speck of an edge, pointing anywhere.
  if (glm::distance(position_, start_) < 1e-5F * glm::distance(points_.end()[-2], start_)) points_.back() = start_;
  begin(Verb::close);
  position_ = start_;
  return *this;
}

PathBuilder& PathBuilder::add(const Path& path) {
  if (path.empty()) return *this;
  const Curves& curves = *path.curves();
  verbs_.insert(verbs_.end(), curves.verbs.begin(), curves.verbs.end());
  for (const Vec2 point : curves.points) points_.push_back(path.transform()(point));
  return moveTo(points_.back());
}

PathBuilder& PathBuilder::add(const Contour& contour) {
  if (contour.points.empty()) return *this;
  moveTo(contour.points.front());
  for (const Vec2 point : std::span(contour.points).subspan(1)) lineTo(point);
  return contour.closed ? close() : *this;
}

Path PathBuilder::build() {
  const auto finite = [](Vec2 point) { return std::isfinite(point.x) && std::isfinite(point.y); };
  if (!std::ranges::all_of(points_, finite)) throw Error("a path has a point that is not a finite number");
  Path path;
  if (!verbs_.empty()) path.curves_ = std::make_shared<Curves>(std::move(verbs_), std::move(points_));
  *this = {};
  return path;
}

}  // namespace heartloop
