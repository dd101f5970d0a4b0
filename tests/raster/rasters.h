/// Small worlds, and what the z-buffer makes of them.
#pragma once

#include <doctest/doctest.h>
#include <heartloop/raster/raster.h>

#include "draw/dice.h"
#include "support/pixels.h"
#include "support/scenes.h"

namespace heartloop::test {

inline Framebuffer rasterOf(world::World world, Size size) {
  Framebuffer frame(size);
  frame.clear(colors::red);  // It must write every pixel.
  world::rasterized(std::move(world))->render(frame, {});
  return frame;
}

inline world::Node meshNode(Mesh mesh, const world::Material& material, const world::Affine& transform = {}) {
  return {world::Figure{std::make_shared<world::Model>(std::move(mesh))}, transform,
          std::make_shared<world::Material>(material)};
}

/// A world with these Lua `fields`, on a transparent background. `flat(color)` is a material that needs no light.
inline Framebuffer worldBy(world::Renderer renderer, const std::string& fields, Size size, int samples) {
  const std::string source =
      "local function flat(color, transmit) return { color = color, ambient = 1, diffuse = 0, transmit = transmit } "
      "end\n"
      "return scene { background = 'transparent', world { " +
      fields + " } }";
  return frameOf(source, size, 0, {.renderer = renderer, .samples = samples});
}

inline Framebuffer byRaster(const std::string& fields, Size size = {200, 200}, int samples = 1) {
  return worldBy(world::Renderer::raster, fields, size, samples);
}

inline Framebuffer byTracer(const std::string& fields, Size size = {200, 200}, int samples = 1) {
  return worldBy(world::Renderer::trace, fields, size, samples);
}

/// The share of pixels that the two renderers put more than 8 of 255 apart.
inline double shareUnlikeTracer(const std::string& fields, Size size = {200, 200}) {
  return shareDiffering(byRaster(fields, size), byTracer(fields, size), 8);
}

inline Pixel pixelOfLight(Vec3 light) { return toPixel(Color{toSrgb(light.r), toSrgb(light.g), toSrgb(light.b)}); }

/// At the default size a unit is 50 pixels, and the origin is at (100, 100).
inline constexpr const char* frontView = "camera { projection = 'parallel' }, ";

/// Every shape that has a mesh, with every kind of light, highlight and texture.
inline constexpr const char* stillLife = R"(
  light { at = { -5, 7, 5 }, power = 0.9, reach = 12 },
  spot { at = { 4, 6, 3 }, look_at = { 1, 0, 0 }, umbra = 15, penumbra = 30, color = 'orange', power = 0.6 },
  sun { direction = { 1, -1, 1 }, power = 0.3, color = 'skyblue' },
  plane { material = tiles { 'white', 'gray', border = 'navy' } },
  sphere { at = { -3, 1, 0 }, scale = { 1.3, 1, 0.5 }, material = { color = 'red', specular = 0.8 } },
  box { at = { -0.8, 0.6, -1 }, size = 1.2, rotate = { 0, 30, 0 }, material = marble { 'white', 'green' } },
  cylinder { at = { 1.2, 1.01, -1 }, radius = 0.6, material = { color = 'gold', model = 'cook-torrance', metallic = 0.7 } },
  cylinder { at = { -3, 0.5, 3 }, radius = 0.5, height = 1, caps = false, rotate = { 70, 0, 0 } },
  cone { at = { 3.2, 1.01, 0 }, radius = 0.8, scale = { -1, 1, 1 }, material = { color = 'teal', bump = stone {} } },
  torus { at = { -1.3, 0.6, 2.3 }, radius = 0.7, rotate = { 25, 0, 0 }, material = { transmit = { 0.6, 0.2, 0.6 } } },
  disc { at = { 3, 0.3, 2.5 }, radius = 0.8, hole = 0.3, rotate = { 20, 0, 0 }, material = 'orange' },
  heart { rounded = true, size = 0.7, at = { 0.8, 0.8, 2.2 }, material = { color = 'crimson', specular = 0.7 } },
  text { 'LOVE', size = 1.2, depth = 0.3, at = { 0, 2.9, -2 } },
)";

inline const std::string stillLifeInView =
    std::string("camera { at = { 0, 4, 10 }, look_at = { 0, 0.6, 0 } }, ") + stillLife;

}  // namespace heartloop::test
