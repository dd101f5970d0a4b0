#include "raster/clip.h"

namespace heartloop::world {

double Clipper::clearance(const ClipPoint& point, int wall) const {
  if (wall == 0) return point.z - near_;
  const double aside = wall <= 2 ? point.x : point.y;
  return Screen::guard * screen_.divisor(point) + (wall % 2 == 0 ? aside : -aside);
}

ClipPoint Clipper::crossing(const ClipPoint& inside, const ClipPoint& outside, int wall) const {
  const double spare = clearance(inside, wall);
  ClipPoint point = inside + (outside - inside) * (spare / (spare - clearance(outside, wall)));
  // Rounding must not leave it beyond the wall.
  if (wall == 0) {
    point.z = near_;
  } else {
    point[(wall - 1) / 2] = Screen::guard * screen_.divisor(point) * (wall % 2 == 0 ? -1 : 1);
  }
  return point;
}

Clipper::Polygon Clipper::clipTriangle(const ClipPoint& a, const ClipPoint& b, const ClipPoint& c) const {
  Polygon polygon{{a, b, c}, 3};
  for (int wall = 0; wall < wallCount; ++wall) {
    Polygon kept;
    for (std::size_t corner = 0; corner < polygon.size && kept.size + 2 <= kept.corners.size(); ++corner) {
      const ClipPoint& from = polygon.corners[corner];
      const ClipPoint& to = polygon.corners[(corner + 1) % polygon.size];
      const bool inside = clearance(from, wall) >= 0;
      if (inside) kept.corners[kept.size++] = from;
      if (inside == (clearance(to, wall) >= 0)) continue;
      kept.corners[kept.size++] = inside ? crossing(from, to, wall) : crossing(to, from, wall);
    }
    polygon = kept;
  }
  return polygon;
}

bool Clipper::clipLine(ClipPoint& from, ClipPoint& to) const {
  for (int wall = 0; wall < wallCount; ++wall) {
    const bool keepsFrom = clearance(from, wall) >= 0;
    const bool keepsTo = clearance(to, wall) >= 0;
    if (!keepsFrom && !keepsTo) return false;
    if (!keepsFrom) from = crossing(to, from, wall);
    if (!keepsTo) to = crossing(from, to, wall);
  }
  return true;
}

}  // namespace heartloop::world
