-- Glass of several shapes, one inside another, where much light is trapped.
local function glass(ior) return { color = "#c0e0ff", transmit = 0.8, reflect = 0.1, ior = ior, specular = 0.5 } end
return scene {
  background = "#8098b0",
  world {
    camera { at = { 1 + math.sin(2 * math.pi * t), 4, 8 }, look_at = { 0, 0.9, 0 } },
    light { at = { -4, 8, 6 }, power = 0.7 },
    sun { direction = { -1, -2, -0.3 }, power = 0.4 },
    plane { material = checker { "#f0f0f0", "#a05040" } },
    box { at = { -2.8, 1.01, 0 }, size = { 1.8, 2, 1.5 }, rotate = { 0, 30, 0 }, material = glass(1.5) },
    cylinder { at = { -0.5, 1.01, -1 }, radius = 0.7, material = glass(1.4) },
    torus { at = { 0, 0.5, 2 }, tube = 0.35, rotate = { 5, 0, 0 }, material = glass(1.3) },
    sphere { at = { 2, 1.1, 0 }, material = glass(1.5) },
    sphere { at = { 2, 1.1, 0 }, radius = 0.6, material = glass(1.2) },
    cone { at = { 3.6, 1.01, 1 }, radius = 0.6, material = glass(1.5) },
    heart { at = { 0.8, 2.6, -1 }, size = 0.7, depth = 0.4, material = glass(1.5) },
  },
}
