-- The same cylinder twice, with specular exponents of 1 and 64, under a light that swings to and fro.
local color = param("color", "#c8143c")
local shading = param("shading", "phong", { "phong", "gouraud", "flat" })

-- A parallel view that spans 2 measures as 2D layers do, so each label stays under its cylinder.
local fit = math.min(1, math.max(width / height, 1) / 1.25)
local cylinders, labels = {}, {}
for side, shininess in ipairs { 1, 64 } do
  local x = (side - 1.5) * 1.16
  cylinders[side] = cylinder {
    radius = 0.38, height = 1, at = { x, 0, 0 },
    material = { color = color, ambient = 0.06, diffuse = 0.75, specular = 0.75, shininess = shininess },
  }
  labels[side] = group {
    at = { x, -0.66 },
    text { tostring(shininess), size = 0.2, fill = background and background.g > 0.6 and "#201830" or "#fff4ec" },
    text { "specular exponent", size = 0.07, at = { 0, -0.17 }, fill = "#9a92b4" },
  }
end

-- The eye looks down on the walls by `tilt`, so a light that shines up by as much is mirrored straight into it.
local tilt = 16
local swing = -60 * math.cos(2 * math.pi * t + 0.7)

return scene {
  duration = 5,
  background = "#0c0a16",
  circle { radius = 1.7, fill = radial { radius = 1.7, "#a090e034", "#a090e014", "#a090e000" } },
  world {
    renderer = "raster", shading = shading, shadows = false,
    camera { projection = "parallel", span = 2 / fit },
    group {
      at = { 0, 0.17, 0 }, rotate = { tilt, 0, 0 },
      cylinders,
      sun { direction = { 0, 0, -1 }, rotate = { tilt, swing, 0 }, color = "#fff4ec" },
      sun { direction = { 0, -1, 0 }, power = 0.6 }, -- It falls on the caps alone.
    },
  },
  group { labels, scale = fit },
}
