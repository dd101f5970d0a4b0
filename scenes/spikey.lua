-- A spiked drum turns inside a ring that clears in red, then green, then blue. Drawn by the z-buffer.
local style = param("style", "shaded", { "shaded", "wireframe", "mixed" })
local shading = param("shading", "gouraud", { "gouraud", "phong", "flat" })

local spikes = {}
local function spike(rotate, at)
  spikes[#spikes + 1] = group { rotate = rotate, at = at, cone { radius = 0.17, height = 0.62, at = { 0, 0.84, 0 }, caps = false } }
end
for row = -2, 2 do
  for place = 1, 8 do spike({ 90, 45 * (place + row / 2), 0 }, { 0, 0.4 * row, 0 }) end
end
spike({ 0, 0, 0 }, { 0, 0.5, 0 })
spike({ 180, 0, 0 }, { 0, -0.5, 0 })

local none = { 0, 0, 0 }
local clearing = keys {
  { 0, none }, { 1 / 6, { 0.5, 0, 0 } }, { 2 / 6, none }, { 3 / 6, { 0, 0.5, 0 } },
  { 4 / 6, none }, { 5 / 6, { 0, 0, 0.5 } }, { 1, none },
}

return scene {
  duration = 9,
  background = "#0a0a18",
  circle { radius = 1.6, fill = radial { radius = 1.6, "#2c2650", "#16142e", "#0a0a18" } },
  world {
    renderer = "raster", style = style, shading = shading,
    camera { at = { 0, 0, 9 }, fov = 26 },
    light { at = { -5, 6, 7 }, color = "#fff4e8", power = 0.9 },
    light { at = { 6, -3, 4 }, color = keys { { 0, "red" }, { 0.25, "yellow" }, { 0.5, "green" }, { 0.75, "orange" }, { 1, "red" } } },
    light { at = { 3, 5, -6 }, color = "#5a8cff", power = 1.6 },
    group {
      rotate = { 24, 0, -20 },
      group {
        rotate = { 0, 360 * t, 0 },
        cylinder { radius = 0.56, height = 2.1, material = { color = "#3c50c8", ambient = 0.1, specular = 0.5, shininess = 20 } },
        group { spikes, material = { color = "#f0e6dc", ambient = 0.05, specular = 0.7, shininess = 24 } },
      },
    },
    group {
      rotate = { 0, -360 * t + 30, 0 },
      torus {
        radius = 1.66, tube = 0.2, rotate = { 0, 0, 28 },
        material = { color = "#c8c8d0", ambient = 0.05, diffuse = 0.6, specular = 0.9, shininess = 50, transmit = clearing },
      },
    },
  },
}
