#include "world/revolve.h"

#include <cmath>

namespace heartloop::world {
namespace {

/// The cosine and the sine, with no rounding error left where they should be 0.
Vec2 onUnitCircle(double turns) {
  const auto cleaned = [](double value) { return std::abs(value) < 1e-12 ? 0 : value; };
  return {cleaned(std::cos(2 * pi * turns)), cleaned(std::sin(2 * pi * turns))};
}

}  // namespace

void revolve(std::span<const ProfilePoint> profile, int segments, Mesh& mesh) {
  const auto start = std::uint32_t(mesh.positions.size());
  const auto rows = std::uint32_t(profile.size());
  for (int segment = 0; segment < segments; ++segment) {
    const Vec2 turn = onUnitCircle(double(segment) / segments);
    const auto turned = [&](Vec2 v) { return Vec3(v.x * turn.y, v.y, v.x * turn.x); };
    for (const ProfilePoint& point : profile) {
      mesh.positions.push_back(turned(point.position));
      mesh.normals.push_back(turned(point.normal));
    }
    const std::uint32_t here = start + segment * rows;
    const std::uint32_t next = start + (segment + 1) % segments * rows;
    for (std::uint32_t row = 0; row + 1 < rows; ++row) {
      if (profile[row].position.x != 0) mesh.triangles.push_back({here + row, next + row, next + row + 1});
      if (profile[row + 1].position.x != 0) mesh.triangles.push_back({here + row, next + row + 1, here + row + 1});
    }
  }
}

std::vector<ProfilePoint> arcProfile(Vec2 center, float radius, double turns, int steps) {
  std::vector<ProfilePoint> profile;
  for (int step = 0; step <= steps; ++step) {
    const Vec2 normal = onUnitCircle(turns * step / steps - 0.25);
    profile.push_back({center + normal * radius, normal});
  }
  return profile;
}

void addRing(float y, float fromRadius, float toRadius, int segments, Mesh& mesh) {
  const Vec2 normal(0, fromRadius > toRadius ? 1 : -1);
  revolve({{{{fromRadius, y}, normal}, {{toRadius, y}, normal}}}, segments, mesh);
}

}  // namespace heartloop::world
