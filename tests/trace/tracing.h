/// Small worlds, and what the tracer makes of them.
#pragma once

#include <doctest/doctest.h>
#include <heartloop/trace/trace.h>

#include "draw/dice.h"
#include "support/pixels.h"

namespace heartloop::world {

inline Framebuffer traceOf(World world, Size size) {
  Framebuffer frame(size);
  traced(std::move(world))->render(frame, {});
  return frame;
}

inline Node made(Shape shape, const Material& material, const Affine& transform = {}) {
  return {std::move(shape), transform, std::make_shared<Material>(material)};
}

inline Node moved(Shape shape, Vec3 at) { return {std::move(shape), Affine::translation(at)}; }

inline Node joined(Join join, std::vector<Node> children) { return {Group{join, std::move(children)}}; }

/// The colour that has these parts in linear light.
inline Color linear(float red, float green, float blue) { return {toSrgb(red), toSrgb(green), toSrgb(blue)}; }

/// It shows `color`, whatever the lights.
inline Material glowing(Texture color) { return {.color = std::move(color), .ambient = 1, .diffuse = 0}; }

inline Node parallelCamera(Vec3 at, float span, Vec3 lookAt = Vec3(0)) {
  return {Camera{.at = at, .lookAt = lookAt, .projection = Projection::parallel, .span = span}};
}

inline Node sunTowards(Vec3 direction) { return {Light{.kind = Light::Kind::sun, .direction = direction}}; }

/// What one ray sees, in linear light.
inline Vec3 seenAlong(Vec3 from, Vec3 to, World world) {
  world.nodes.push_back({Camera{.at = from, .lookAt = to}});
  world.samples = 1;
  return linearLightOf(traceOf(std::move(world), {1, 1}).row(0)[0]);
}

/// Equal to within the rounding of a pixel's bytes.
inline bool looksLike(Vec3 seen, Vec3 expected) {
  const auto pixelOf = [](Vec3 light) { return toPixel(linear(light.r, light.g, light.b)); };
  const bool alike = test::pixelDistance(pixelOf(seen), pixelOf(expected)) <= 1;
  if (!alike) MESSAGE("saw ", seen.r, " ", seen.g, " ", seen.b, " for ", expected.r, " ", expected.g, " ", expected.b);
  return alike;
}

inline bool looksLike(Vec3 seen, double grey) { return looksLike(seen, Vec3(float(grey))); }

/// The mean over `area`, in linear light.
inline Vec3 meanLight(const Framebuffer& frame, Rect area) {
  glm::dvec3 sum(0);
  for (int y = area.top; y < area.bottom; ++y) {
    for (int x = area.left; x < area.right; ++x) sum += linearLightOf(frame.row(y)[x]);
  }
  return sum / double(area.size().area());
}

}  // namespace heartloop::world
