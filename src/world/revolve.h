/// Meshes that are turned on a lathe.
#pragma once

#include <heartloop/core/mesh.h>

#include <span>

namespace heartloop::world {

/// x is the distance from the axis.
struct ProfilePoint {
  Vec2 position;
  Vec2 normal;
};

/// Adds the surface that `profile` sweeps about y. It must run with the outside on its right: upwards, for a wall.
/// Surfaces with the same `segments` meet exactly where their profiles do.
void revolve(std::span<const ProfilePoint> profile, int segments, Mesh& mesh);

/// `steps` + 1 points on a circle about `center`, from its bottom counter-clockwise through `turns`.
[[nodiscard]] std::vector<ProfilePoint> arcProfile(Vec2 center, float radius, double turns, int steps);

/// Adds a flat ring at the height `y`. It faces up if it runs inwards.
void addRing(float y, float fromRadius, float toRadius, int segments, Mesh& mesh);

}  // namespace heartloop::world
