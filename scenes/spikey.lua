-- A spiked drum turns inside a ring that clears in red, then green, then blue. Drawn by the z-buffer.
local style = param("style", "shaded", { "shaded", "wireframe", "mixed" })
local shading = param("shading", "gouraud", { "gouraud", "phong", "flat" })
local faceted = style ~= "shaded" or shading == "flat"

-- A spike stands on the drum, `out` from its middle, and points the way that `rotate` turns the y axis.
local function spike(out, rotate, at)
  return group { rotate = rotate, at = at, cone { radius = 0.165, height = 0.58, at = { 0, out + 0.25, 0 } } }
end
local spikes = { spike(1, { 0, 0, 0 }), spike(1, { 180, 0, 0 }) }
for row = -1.5, 1.5 do
  for place = 1, 7 do spikes[#spikes + 1] = spike(0.66, { 90, 360 / 7 * (place + row / 2), 0 }, { 0, 0.46 * row, 0 }) end
end

-- A cylinder with a rim of gold at each end.
local function rimmed(rotate, fields)
  local function rim(y) return torus { radius = fields.radius, tube = 0.04, at = { 0, y, 0 } } end
  local gold = { color = "#ffc050", ambient = 0.18, diffuse = 0.65, specular = 0.9, shininess = 16 }
  local rims = group { rim(fields.height / 2), rim(-fields.height / 2), material = gold, shadows = false }
  return group { cylinder(fields), rims, rotate = rotate }
end

local glow = keys { { 0, "red" }, { 0.25, "yellow" }, { 0.5, "lime" }, { 0.75, "orange" }, { 1, "red" } }
local opaque = { 0, 0, 0 }
local clearing = keys {
  { 0, opaque }, { 1 / 6, { 0.5, 0, 0 } }, { 2 / 6, opaque }, { 3 / 6, { 0, 0.5, 0 } },
  { 4 / 6, opaque }, { 5 / 6, { 0, 0, 0.5 } }, { 1, opaque },
}

local enamel = { color = "#5a48d8", ambient = 0.14, specular = 0.3, shininess = 8 }
local ivory = { color = "#f4ece4", ambient = 0.12, specular = 0.7, shininess = 24 }
local smoke = {
  color = style == "wireframe" and "#d8ccff" or "#3e366a",
  ambient = 0.2, diffuse = 0.5, specular = 0.5, shininess = 14, transmit = clearing,
}

return scene {
  duration = 9,
  background = "#0a0a18",
  circle { radius = 1.7, fill = radial { radius = 1.7, "#8878f060", "#8878f022", "#8878f000" } },
  world {
    renderer = "raster", style = style, shading = shading, segments = faceted and 36 or nil, sky = "#9890b8",
    camera { at = { 0, 0, 9 }, fov = 23.2 },
    light { at = { -5, 4, 9 }, color = "#fff4e8", power = 1.15 },
    light { at = { 8, -3, 4 }, color = glow },
    light { at = { -2, 5, -7 }, color = "#5a8cff", power = 1.4, shadows = false },
    group {
      rotate = { 24, 0, -18 },
      rimmed({ 0, 360 * t, 0 }, { radius = 0.66, height = 2, material = enamel }),
      group { spikes, rotate = { 0, 360 * t, 0 }, material = ivory, segments = faceted and 8 or nil },
      rimmed({ 11, 90 - 360 * t, 0 }, { radius = 1.58, height = 0.46, caps = false, material = smoke }),
    },
  },
}
