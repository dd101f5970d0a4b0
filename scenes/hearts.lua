-- Beating hearts on a glossy tiled floor. The one in front is a ghostly mirror.
local view = param("view", "front", { "front", "side", "floor" })
local weather = param("fog", "grey", { "grey", "red", "heavy", "none" })
local color = param("color", "#e0102f")
local bpm = param("bpm", 60, { 1, 3000 })

local cameras = {
  front = { at = { 0, 3.1, 10.5 }, look_at = { 0, 1, 0 }, fov = 33 },
  side = { at = { 9, 4.6, 6.5 }, look_at = { 0, 0.8, -0.4 }, fov = 34 },
  floor = { at = { -2.2, 0.3, 7.6 }, look_at = { 0, 1.3, 0 }, fov = 50 },
}
local fogs = {
  grey = fog { color = "#77737d", start = 11, distance = 13 },
  red = fog { color = "#7c0c1c", start = 7, distance = 9 },
  heavy = fog { color = "#2c2a36", from = "lights", start = 3, distance = 2.2 },
}

-- The beat spreads outwards from the heart in front. Each stands on its tip, 17/16 of its size below its middle.
local function beating(x, z, size, turn, material)
  local pulse = beat((t - 0.03 * math.sqrt(x ^ 2 + (z - 2.4) ^ 2)) % 1)
  local wide, tall = size * (1 + 0.14 * pulse), size * (1 + 0.09 * pulse)
  return heart { rounded = true, size = { wide, tall }, at = { x, tall * 17 / 16, z }, rotate = { 0, turn, 0 }, material = material }
end

local function lacquer(tint) return { color = tint, ambient = 0.16, specular = 0.9, shininess = 90 } end
local ghost = { color = "#ffe4ee", ambient = 0.25, diffuse = 0.3, specular = 1, shininess = 200, reflect = 0.45, transmit = 0.55 }

return scene {
  duration = 60 / bpm,
  background = "#0d0710",
  world {
    bounces = 3,
    camera(cameras[view]),
    fogs[weather],
    light { at = { -3.5, 4.6, 4.5 }, color = "#fff0dc", power = 2.2, reach = 5 },
    light { at = { 4.2, 3.4, 2.5 }, color = "#ffb0c8", power = 1.5, reach = 4 },
    light { at = { 0, 4.4, -3.5 }, color = "#b8c4ff", power = 1.6, reach = 4 },
    plane {
      rotate = { 0, 45, 0 },
      material = { color = tiles { "#5c0a22", "#17101e", border = "white", size = 0.8, gap = 0.1 }, reflect = 0.3 },
    },
    beating(0, 2.4, 1.05, 0, ghost),
    beating(-2.3, 0.4, 0.95, 18, lacquer(color)),
    beating(2.3, 0.4, 0.95, -18, lacquer(mix(color, "hotpink", 0.7))),
    beating(-1.2, -3, 1.3, 8, lacquer(mix(color, "darkorange", 0.5))),
    beating(1.7, -3.6, 1.45, -8, lacquer(color)),
  },
}
