#include "text/track.h"

namespace heartloop {
namespace {

float lossInTurn(Track::Band band, float turn) { return std::max(band.feet * turn, band.heads * turn); }

/// Counter-clockwise. Nearly all are slight, and then the series for atan is good to five places and much quicker.
float angleBetween(Vec2 from, Vec2 to) {
  if (!(std::abs(cross(from, to)) < 0.1F * glm::dot(from, to))) return std::atan2(cross(from, to), glm::dot(from, to));
  const float tangent = cross(from, to) / glm::dot(from, to);
  return tangent - tangent * tangent * tangent / 3;
}

Vec2 directionAround(const Ruler& ruler, float distance, float reach) {
  const Vec2 chord = ruler.at(distance + reach).point - ruler.at(distance - reach).point;
  return glm::length(chord) > reach / 100 ? glm::normalize(chord) : ruler.at(distance).tangent;
}

}  // namespace

Track::Track(const Path& curve, float lead) : ruler_(curve), start_(closed() ? -lead * length() : 0) {
  // The curve's direction at a mark is that of the chord between its neighbours.
  const std::vector<Vec2> marks = ruler_.marks(start_ - stepLength(), stepLength(), steps + 3);
  for (int step = 0; step < steps; ++step) {
    turns_[step] = angleBetween(marks[step + 2] - marks[step], marks[step + 3] - marks[step + 1]);
  }
}

float Track::loss(Band band) const {
  float sum = 0;
  for (const float turn : turns_) sum += lossInTurn(band, turn);
  return sum;
}

void Track::choose(Band band) {
  feet_ = band.feet;
  // A sharp bend loses more than its own length. The debt is shared between the stretches before and after it.
  std::array<float, steps + 1> raw{};
  for (int step = 0; step < steps; ++step) raw[step + 1] = raw[step] + stepLength() - lossInTurn(band, turns_[step]);
  float most = raw.front();
  for (int step = 0; step <= steps; ++step) room_[step] = (most = std::max(most, raw[step])) / 2;
  float least = raw.back();
  for (int step = steps; step >= 0; --step) room_[step] += (least = std::min(least, raw[step])) / 2;
}

Transform Track::at(float distance, float reach) const {
  const auto step = std::upper_bound(room_.begin() + 1, room_.end() - 1, distance) - room_.begin() - 1;
  const float gained = room_[step + 1] - room_[step];
  const float along = start_ + (float(step) + (gained > 0 ? (distance - room_[step]) / gained : 0)) * stepLength();
  const Vec2 forward = directionAround(ruler_, along, reach);
  const Vec2 up(-forward.y, forward.x);
  return {forward, up, ruler_.at(along).point + up * feet_};
}

}  // namespace heartloop
